"""One module for each file format. Readers report what a file says; writers say what they cannot hold."""
