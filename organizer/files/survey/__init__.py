"""What lies under a folder, and which of it goes together."""
