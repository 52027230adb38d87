"""A season's pages, public and at the desk."""
