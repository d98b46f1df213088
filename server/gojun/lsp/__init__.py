"""The language server. Only this package knows the protocol, and only `worker` runs the linter."""
