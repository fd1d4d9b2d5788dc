"""Analysing many works in one run."""
