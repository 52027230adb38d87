"""A tour of every route and command, with data that takes effect. The benchmark and a test both follow it."""
