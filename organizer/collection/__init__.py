"""What is organized: items, folders and edits to their tree. Imports nothing else of ours."""
