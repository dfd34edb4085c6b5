"""The files that SSI reads and writes, one format to a module."""
