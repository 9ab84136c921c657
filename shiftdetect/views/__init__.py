"""Shows an annotation: in a terminal, as a web page or as JSON."""
