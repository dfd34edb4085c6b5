"""Measures of annotators and of methods."""
