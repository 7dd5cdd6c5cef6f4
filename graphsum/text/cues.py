"""The languages' cues as patterns. A quoted line may be in any language, so all apply."""

import re
from functools import cache

from graphsum.text.languages import LANGUAGES

CUES = [language.prose for language in LANGUAGES.values() if language.prose]


@cache
def cue(*names: str, opening: bool = False) -> re.Pattern[str]:
    """Any of these fields of `ProseCues`; with `opening`, after whatever signs start a sentence."""
    patterns = "|".join(f"(?:{getattr(cues, name)})" for name in names for cues in CUES)
    return re.compile(rf"[\W_]*+(?:{patterns})" if opening else patterns, re.VERBOSE)
