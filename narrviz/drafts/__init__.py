"""Two drafts of one work: which words are the same, what carries over, and what changed."""
