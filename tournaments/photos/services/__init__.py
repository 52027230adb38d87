"""Photos of scoresheets: taking them in, reading them, and what a person then decides."""
