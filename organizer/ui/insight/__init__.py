"""Showing what the engine did and why, and leading the user to what is doubtful."""
