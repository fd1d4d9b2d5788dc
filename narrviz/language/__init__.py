"""Mentions, identities, speech and speakers."""
