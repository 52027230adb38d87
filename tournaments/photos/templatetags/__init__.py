"""The tags for photos, and for the scoresheet that can be read from one."""
