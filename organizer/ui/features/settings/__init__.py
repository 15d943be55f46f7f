"""The settings, the source of Wikipedia, and stored data."""
