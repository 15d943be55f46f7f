"""Widgets, colours and words that know no collection's state and no feature."""
