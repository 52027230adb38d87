"""The ZIP for a Mac with Apple silicon."""
