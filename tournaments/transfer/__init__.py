"""Moves data in and out: imports of entry lists and results, exports, and the .jarnac file."""
