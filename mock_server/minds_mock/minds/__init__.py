"""A chat's memory."""
