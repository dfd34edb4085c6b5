"""One module a command, both under the same name."""
