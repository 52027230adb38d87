"""Reading how a tournament is set up: its staff's roles, rules, scoring, festival and progress."""
