"""Reading what the stage and the projectors show: live games, highlights and the ceremony."""
