"""Rebuilds the built-in language model: `python -m training.encoder CORPORA`."""
