"""Files on disk: scan a folder, read tags and text, and write the new tree back with a journal."""
