"""General rules for Vietnamese and English text: find clues, then put them together."""
