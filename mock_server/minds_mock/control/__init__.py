"""The control API, through which a test arranges and inspects its sandbox."""
