"""From records to one graph: sentences merged, pointers resolved, and each layer joined onto those before it."""
