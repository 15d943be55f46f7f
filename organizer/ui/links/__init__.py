"""Links in the window: profiles, duplicates, dead links, and the way back into a browser."""
