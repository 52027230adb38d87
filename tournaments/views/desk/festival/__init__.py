"""The desk of a whole festival: pages that serve all its events at once."""
