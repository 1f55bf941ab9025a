"""Semantic role resources in one argument graph."""
