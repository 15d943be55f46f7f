"""Asking the sites that links lead to."""
