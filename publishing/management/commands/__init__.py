"""The command that publishes."""
