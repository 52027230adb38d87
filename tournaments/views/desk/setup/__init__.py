"""The desk's pages for setting up: festivals, a tournament's settings, and its log."""
