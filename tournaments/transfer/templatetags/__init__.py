"""The template filter that lists a tournament's downloads."""
