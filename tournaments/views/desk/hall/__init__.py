"""The desk's pages for the hall: the clock, announcements, the timetable and printouts."""
