"""The map of the folders, and the view of before and after."""
