"""From text to words: what is a letter, where words lie, and how they are spelled."""
