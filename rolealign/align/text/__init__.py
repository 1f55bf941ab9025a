"""The one text aligner: which sentences of different sources are the same, and how their words correspond.

`matching` pairs sentences by a key, `overlaps` finds those that are broken elsewhere, `search` says what is tried in
which order, and `verdict` decides whether the pairs show that two sources are one text.
"""
