"""From an item's words to concepts of an ontology."""
