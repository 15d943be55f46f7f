"""The files that browsers keep and export."""
