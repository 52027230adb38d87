"""Writes to the finals: following the bracket, recording forfeits, and replacing a finalist."""
