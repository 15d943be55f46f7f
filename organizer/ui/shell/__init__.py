"""The menus, the toolbar and the job bar, which features plug into."""
