"""The `minds` fixture, registered with pytest on install."""
