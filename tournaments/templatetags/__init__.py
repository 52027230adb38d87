"""The tags and filters of the tournaments' templates."""
