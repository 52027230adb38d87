"""What could still change a result (findings, photos and live moves), and whether a prize rests on it."""
