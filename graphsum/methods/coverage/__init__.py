"""graphsum's own method: graph scores, then the sentences that cover most of the likely concepts."""
