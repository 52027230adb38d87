"""Limits, all well above real use. docs/hosting.md lists them."""

ENTRANTS = 2000
ROUNDS = 60
TEAM_SIZE = 4
SCORE = 999
RATING = 9999
TABLE = 9999
NAME = 120
TEXT = 300
SUBMISSIONS_PER_GAME = 20
