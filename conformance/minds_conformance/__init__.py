"""The conformance gate for the Minds Chat API."""
