"""The `ssi` command: the only code that prints or exits."""
