"""Reading people: recognising them, suggesting them, and finding the texts that may name them."""
