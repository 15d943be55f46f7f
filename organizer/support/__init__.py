"""Plumbing that knows nothing of bookmarks or files."""
