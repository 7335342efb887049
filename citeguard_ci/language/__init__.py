"""Facts about written language that several stages need."""
