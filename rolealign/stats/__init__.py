"""Distributions, information, role sets, hierarchies and resampling."""
