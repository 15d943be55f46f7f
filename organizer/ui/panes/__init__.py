"""The folder tree, the item table, and what is selected in them."""
