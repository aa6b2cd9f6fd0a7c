"""Training the reader: the tuned encoder and its heads."""
