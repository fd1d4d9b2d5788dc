"""Trains the network that finds who speaks to whom in prose."""
