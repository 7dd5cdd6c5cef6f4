"""The briefing page: a `Briefing` in, one self-contained HTML page out."""
