"""The commands that export a season, import its starting ratings, and rate a file of games."""
