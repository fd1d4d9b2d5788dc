"""One module for each format that is more than plain text."""
