"""Parses HTML and XML into one kind of tree that remembers where everything stands in the source."""
