"""Files in, records out. Bad content becomes a `Problem`; it never raises."""
