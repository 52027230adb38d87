"""The desk's pages for the standings and the prizes."""
