"""The parts of `scripts/reproduce`. Each yields blocks of Markdown, and writes its own plots."""
