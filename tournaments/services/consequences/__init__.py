"""Finding what an edit would do beyond what it says, and asking the organiser before it is done."""
