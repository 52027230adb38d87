"""The desk's pages for rounds: pairing, publishing, repairs, typing totals and free play."""
