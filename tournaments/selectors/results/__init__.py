"""Reading results: an entrant's card, the referee's queue, and what each sheet yields."""
