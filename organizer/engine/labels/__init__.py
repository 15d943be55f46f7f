"""Names for folders, as a person would write them."""
