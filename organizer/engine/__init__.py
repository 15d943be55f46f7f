"""Items in, named tree out. No Qt, and no knowledge of formats."""
