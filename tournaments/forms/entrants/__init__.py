"""The forms that enter, sign up and edit players and teams."""
