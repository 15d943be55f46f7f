"""Tables, bibliographies and other lists of links or files."""
