"""Takes a person through a text's doubtful phrases and its names, and saves the decisions as rules.

A *phrase* is the same words wherever they stand, and a *place* is one spot where they do. `session` holds
all the logic of a review; `screen` and `scrolling` only show it and feed it keys.
"""
