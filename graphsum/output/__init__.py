"""Results in, text out: for a terminal, a spreadsheet, a graph tool or a browser."""
