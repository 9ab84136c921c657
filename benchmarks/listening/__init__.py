"""How well a listener understands the speech of mixed sentences. docs/kokoro.md describes the measures."""
