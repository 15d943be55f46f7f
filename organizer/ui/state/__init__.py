"""What the window holds: the document, its project, the preferences and the running jobs."""
