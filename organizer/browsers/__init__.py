"""Browsers on this machine: their profiles, backups of them, and the way back in."""
