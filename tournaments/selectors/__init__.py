"""Reading tournaments, by subject. A selector writes nothing, and most work from a `State`."""
