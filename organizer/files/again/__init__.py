"""Tidying a folder again: what earlier runs did, what has changed on disk since, and what is new."""
