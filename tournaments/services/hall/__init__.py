"""Writes to what the hall sees: the clock, the timetable and the announcements."""
