"""The desk's pages for entrants: entering them, sign-ups, check-in, fees and categories."""
