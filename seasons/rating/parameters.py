"""The model: a game's spread is the difference of two strengths, plus normal noise.

Strengths are counted in deviations of that noise, so the scale does not depend on the width of the spreads.
"""

# The shown scale, on which 200 points ahead wins about three games in four.
MIDDLE_RATING = 1500
POINTS_PER_STRENGTH = 250
PROVISIONAL_ABOVE = 75

NEWCOMER_VARIANCE = (190 / POINTS_PER_STRENGTH) ** 2
IMPORTED_VARIANCE = (75 / POINTS_PER_STRENGTH) ** 2
VARIANCE_PER_DAY = (30 / POINTS_PER_STRENGTH) ** 2 / 365

# A blow-out says little more than a large win.
LARGEST_SURPRISE = 3.0

# The noise and the newcomers' level are learnt, each from a guess that weighs as a few games or newcomers.
GUESSED_NOISE = 120
GAMES_IN_GUESSED_NOISE = 3
NEWCOMERS_GUESSED_AVERAGE = 5
