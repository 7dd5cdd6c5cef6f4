"""A reader for each format. `graphsum.readers.registry` lists them."""
