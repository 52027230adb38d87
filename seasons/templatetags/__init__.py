"""Template tags that put seasons on the tournaments' pages."""
