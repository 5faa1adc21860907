"""What the server remembers. All that can change belongs to a sandbox."""
