"""Reading rounds: their games, the field to pair, and what is still to be played."""
