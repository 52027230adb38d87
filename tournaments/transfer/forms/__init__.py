"""The forms that upload a file, and carry it from its preview to its import."""
