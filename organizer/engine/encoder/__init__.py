"""Sentence vectors from all-MiniLM-L6-v2: fetching the model, running it, and caching what it gives."""
