"""The public pages, copied to a club’s own website and kept up to date there."""
