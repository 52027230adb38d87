"""The forms that set a tournament up: its settings, prizes, staff and word lists."""
