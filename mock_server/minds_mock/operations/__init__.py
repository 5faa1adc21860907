"""The API's operations, in a module for each resource. A handler takes a `Call` and its typed body."""
