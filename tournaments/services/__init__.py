"""The writes to tournaments, by subject. Each runs inside the frame that `writing` provides."""
