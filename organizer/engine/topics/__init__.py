"""The shipped ontology of what people collect, and finding its cues in an item."""
