"""Spanakis et al., "Conceptual Hierarchical Clustering of Documents using Wikipedia knowledge" (2010)."""
