"""The pages and actions with which photos are sent and confirmed."""
