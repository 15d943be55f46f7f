"""Getting the collection out: into a browser, or onto the disk as folders."""
