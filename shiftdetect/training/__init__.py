"""From text or word counts to a lexicon. The bundled lexicon and users' own are built by this code."""
