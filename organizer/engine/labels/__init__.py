"""Labels decide the tree: which topic each item is about, and which folders that makes."""
