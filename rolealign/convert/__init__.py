"""Conversion between role schemes, and what the maps behind it say."""
