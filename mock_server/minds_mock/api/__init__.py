"""The rules of the API: one handler for each operation of the spec, and what they share."""
