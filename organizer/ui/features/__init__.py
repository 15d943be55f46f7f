"""One folder each. A feature gets what it needs from `window.py`, and calls no other."""
