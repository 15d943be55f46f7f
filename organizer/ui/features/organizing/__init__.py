"""Running the engine: Organize, the provisional tree and the slider."""
