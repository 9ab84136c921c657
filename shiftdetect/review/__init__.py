"""Takes a person through a text's switches, and saves the decisions as rules."""
