"""The argument graph: its tables, typed views, lexicon, findings and storage."""
