"""The user's glossary and corrected mentions, laid over the cast."""
