"""What the desk’s pages show of publishing."""
