"""A mock of the Minds Chat API. `minds_mock.testing` is the interface for tests."""
