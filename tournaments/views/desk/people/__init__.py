"""The desk's pages for people: the directory, merging and parting, and anonymising."""
