"""The stage, and the staff's pages for a game that is followed live."""
