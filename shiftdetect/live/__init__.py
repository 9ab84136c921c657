"""Text that arrives in chunks, annotated a sentence at a time."""
