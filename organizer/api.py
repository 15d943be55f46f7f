"""Load, organize, save: what the window, the command line and Python programs all call."""
