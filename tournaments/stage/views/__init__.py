"""The stage and the projectors, and the staff's pages that drive them."""
