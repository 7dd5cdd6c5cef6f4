"""The languages' cues as patterns. A quoted line may be in any language, so all apply."""

import re
from functools import cache

from graphsum.text.languages import LANGUAGES
from graphsum.text.languages.english_prose import PROSE

CUES = [language.prose for language in LANGUAGES.values() if language.prose]


@cache
def cue(*names: str, opening: bool = False, han: bool = True) -> re.Pattern[str]:
    """Any of these fields of `ProseCues`; with `opening`, after whatever signs start a sentence.

    Text without `han` characters needs only the English, which the engine can then search for much faster.
    """
    sets = CUES if han else [PROSE]
    patterns = "|".join(f"(?:{getattr(cues, name)})" for name in names for cues in sets)
    return re.compile(rf"[\W_]*+(?:{patterns})" if opening else patterns, re.VERBOSE)
