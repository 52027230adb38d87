"""Reading ranks: the standings, records, prizes, the podium, and what each entrant can still win."""
