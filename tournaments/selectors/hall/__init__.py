"""The timetable: when each round starts, and which start comes next."""
