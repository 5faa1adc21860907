"""HTTP: bytes and headers in, a checked `Call` to the rules, and their answer out."""
