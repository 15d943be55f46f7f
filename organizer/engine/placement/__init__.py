"""What happens before and after any method: which items it gets, and where they end up."""
