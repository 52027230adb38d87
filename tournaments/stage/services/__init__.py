"""The stage's writes: following a game live, its moves and its end, the projectors and the ceremony."""
