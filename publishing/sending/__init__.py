"""Brings a host up to date with a copy, in an order that never breaks a page."""
