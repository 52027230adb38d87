"""Writes to people, who last across tournaments: recognising, correcting, merging and anonymising."""
