"""From items to vectors."""
