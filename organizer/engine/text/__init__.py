"""The words of an item."""
