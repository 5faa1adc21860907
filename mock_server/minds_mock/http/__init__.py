"""HTTP: a request is read, authenticated and counted, goes to its handler, is journalled and gets its response."""
