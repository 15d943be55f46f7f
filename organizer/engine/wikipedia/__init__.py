"""Wikipedia as CHC needs it, from a local index or the live API."""
