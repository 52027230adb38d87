"""The places that a copy can be sent to. Plain Python, with no Django."""
