"""The decisions that are most worth the user's second look."""
