"""The forms that pair and repair a round, and those of free play."""
