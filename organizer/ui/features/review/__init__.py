"""Why each item is where it is, what is doubtful, and the corrections."""
