"""From text to an Annotation. Nothing here knows a file format, an engine or a terminal."""
