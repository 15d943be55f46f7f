"""The ways to cluster, a package each. `engine/registry.py` lists them."""
