"""Shows an annotation to a person: in a terminal, step by step, as a web page or as JSON."""
