"""The API's calls for pairing and publishing rounds, and for free play."""
