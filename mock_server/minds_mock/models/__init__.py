"""What writes a Mind's replies. A model knows nothing of HTTP: it takes a `Prompt` and gives an `Answer`."""
