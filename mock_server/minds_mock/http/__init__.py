"""HTTP: a request is read, authenticated and counted, goes to its handler, gets its response and is journalled."""
