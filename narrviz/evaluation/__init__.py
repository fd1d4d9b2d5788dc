"""Scoring an analysis against reference labels, by both papers' measures."""
