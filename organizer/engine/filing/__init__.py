"""Items into folders that are given."""
