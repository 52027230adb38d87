"""The API's calls for entrants, sign-ups and categories."""
