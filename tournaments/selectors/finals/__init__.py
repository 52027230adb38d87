"""Reading the knockout finals: the qualifiers, the bracket, replacements and the final places."""
