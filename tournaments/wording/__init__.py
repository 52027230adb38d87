"""Putting codes, figures and facts into sentences, in the reader's language."""
