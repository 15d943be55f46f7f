"""Labelled Downloads, household, note and scan folders, and how well they are organized."""
