"""Fake Minds. They know nothing of HTTP, and answer only from the prompt that they are given."""
