"""Setting up the Wikipedia that CHC reads, and asking before its live API is used."""
