"""Reading entrants: the roster, fees, sign-ups, check-in and seeding ratings."""
