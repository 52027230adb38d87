"""Following a game live: what the stage shows, each move, and the sheet at the end."""
