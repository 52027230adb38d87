"""The commands for tournaments, and what all of the product's commands share."""
