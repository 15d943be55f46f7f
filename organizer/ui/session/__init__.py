"""What outlives a window: projects, autosave, recent files, settings and layout."""
