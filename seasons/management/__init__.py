"""The seasons' commands, and the arguments that they share."""
