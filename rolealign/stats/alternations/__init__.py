"""Alternations: finding their uses, counting them by verb, and modelling the choice between their variants."""
