"""Each file format: its reader, which lays a file out as text, beside its editor. No detection."""
