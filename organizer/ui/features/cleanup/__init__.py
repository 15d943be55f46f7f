"""Duplicate and dead links."""
