"""The forms for results: the desk's, the referee's and the tables'."""
