"""Fit the models in resources/scenes."""
