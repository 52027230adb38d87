"""Pages for players, who have no account."""
