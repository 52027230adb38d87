"""What each action takes from a page. Forms read and convert; services decide."""
