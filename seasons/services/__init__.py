"""Every write to a season: its settings, its events and its starting ratings."""
