"""Edits by hand, and undo."""
