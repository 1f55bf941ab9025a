"""The pages of a verb or a class, and of VerbNet against a corpus."""
