"""Getting projects, bookmarks, links and folders into the window."""
