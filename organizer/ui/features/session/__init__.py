"""Saving, autosave and recovery, and the layout that the next window takes over."""
