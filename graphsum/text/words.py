"""Words and terms. Where `lang` is left out, the text is any mix of English and Chinese."""

import re
import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache

import Stemmer

from graphsum.model.digests import digest
from graphsum.text.characters import HAN, fold, has_han, lazy_pattern, normalise
from graphsum.text.languages import LANGUAGES, PAIRED, Language, language_of_word
from graphsum.text.user_dictionary import han_cutter, parse_dictionary

# Keys stored terms: raise it whenever the same text would give other terms.
TERMS_VERSION = 2
# Keys stored `Sentences`: raise it whenever the same terms would come with other arrays.
ARRAYS_VERSION = 3

_ALNUM = rf"[^\W_{HAN}]"
_LETTER = rf"[^\W\d_{HAN}]"
_JOINERS = ".,'&"
_INITIALS = rf"(?<!{_ALNUM})[A-Za-z]\.[A-Za-z]\."
# Matches a joiner that is plain punctuation. It leads with the joiner, which lets the engine skip to each.
_LOOSE_JOINER = lazy_pattern(
    rf"""[{_JOINERS}](?!
        (?={_ALNUM})(?:
            (?<=\d\.)\d                                       # 6.5
          | (?<=\d,)\d{{3}}(?!\d)                             # 12,480
          | (?<={_ALNUM}'){_LETTER}                           # don't
          | (?<=[A-Z]&)[A-Z]                                  # AT&T
          | (?<=(?<!{_ALNUM})[A-Za-z]\.)[A-Za-z](?!{_ALNUM})  # the inner stop of U.S.
          | (?<={_INITIALS}')s(?!{_ALNUM})                    # U.S.'s
        )
      | (?<={_INITIALS})(?!{_ALNUM})                          # the last stop of U.S.
    )""",
    re.VERBOSE,
)
_WIDE = re.compile(rf"[^\x00-\x7f](?:(?<=[{HAN}])[{HAN}]*)?")
BETWEEN_TEXTS = "\0"
_BLANK_PUNCTUATION = bytes(
    code if code > 127 or chr(code).isalnum() or chr(code) in _JOINERS + BETWEEN_TEXTS else 32
    for code in range(256)
)
_SPACE_OR_NOT = bytes(b" x"[not chr(code).isspace()] for code in range(256))
# NFKC would turn this clause comma into a thousands separator.
_CHINESE_COMMA_AFTER_DIGIT = re.compile("，(?<=[0-9]，)")
# In the other languages a word keeps its combining marks, which `re` takes for no part of one.
_WORD_WITH_MARKS = r"[\p{L}\p{N}](?:[\p{L}\p{M}\p{N}]+|(?<=\d)[.,](?=\d)|['·׳״՛՜՞](?=\p{L}))*+"

_STEMMER_LOCK = threading.Lock()  # A stemmer works in a buffer of its own.


@dataclass(frozen=True)
class Segmenter:
    """Cuts text into words. `user_dictionary` is the content of a jieba user dictionary, not its path."""

    user_dictionary: str = field(default="", repr=False)

    def __post_init__(self) -> None:
        parse_dictionary(self.user_dictionary)

    @property
    def analyser(self) -> str:
        """Names this way of turning text into terms."""
        return digest(TERMS_VERSION, self.user_dictionary)[:12]

    @property
    def arrays_version(self) -> str:
        return f"{self.analyser}.{ARRAYS_VERSION}"

    def words(self, text: str, lang: str = "en") -> list[str]:
        """Every word in order, stop words included: normalised, in its own case, without punctuation."""
        return self.spaced([text], lang).decode().split()

    def spaced(self, texts: Sequence[str], lang: str) -> bytes:
        """The words of the texts between spaces, and `BETWEEN_TEXTS` between the texts, in UTF-8."""
        if lang not in PAIRED:
            return BETWEEN_TEXTS.join(" ".join(_other_words(t, LANGUAGES[lang])) for t in texts).encode()
        texts = [text if text.isascii() and BETWEEN_TEXTS not in text else _folded(text) for text in texts]
        text = BETWEEN_TEXTS.join(texts)
        mixed_entries = parse_dictionary(self.user_dictionary).mixed if self.user_dictionary else None
        pieces = enumerate(mixed_entries.split(text) if mixed_entries else [text])
        return b" ".join(p.replace(" ", "").encode() if index % 2 else self._cut(p) for index, p in pieces)

    def terms(self, text: str, lang: str = "en") -> list[str]:
        """The terms of the words that are no stop words, in order."""
        return [term_of(word, lang) for word in self.words(text, lang) if not is_stop_word(word, lang)]

    def count_words(self, text: str, lang: str = "en") -> int:
        """The length for budgets: words between spaces, or segmented words where there are no spaces."""
        if text.isascii() and lang in PAIRED:  # Counting where words start spares making them.
            return f" {text}".encode().translate(_SPACE_OR_NOT).count(b" x")
        has_spaces = not has_han(text) if lang in PAIRED else LANGUAGES[lang].has_spaces
        return len(text.split() if has_spaces else self.words(text, lang))

    def _cut(self, text: str) -> bytes:
        # Half of all joiners are plain commas, which need no pattern.
        text = _LOOSE_JOINER.sub(" ", text.replace(", ", "  "))
        if not text.isascii():
            text = _WIDE.sub(self._cut_wide, text)
        return text.encode().translate(_BLANK_PUNCTUATION)

    def _cut_wide(self, found: re.Match[str]) -> str:
        """A run of Chinese as words, or one other character: itself, unless it is a sign."""
        if has_han(wide := found[0]):
            return f" {' '.join(han_cutter(self.user_dictionary)(wide))} "
        return wide if wide.isalnum() else " "


def _folded(text: str) -> str:
    return normalise(_CHINESE_COMMA_AFTER_DIGIT.sub("、", text.replace(BETWEEN_TEXTS, " ")))


def _other_words(text: str, language: Language) -> list[str]:
    import regex

    text = fold(text)
    if language.clitics and "'" in text:
        text = re.sub(language.clitics, " ", text, flags=re.IGNORECASE)
    words: list[str] = regex.findall(_WORD_WITH_MARKS, text)
    return [piece for word in words for piece in language.cut(word)] if language.cut else words


def term_of(word: str, lang: str = "en") -> str:
    """A word in lower case, without its possessive, stemmed. `U.S.` and `US` give one term."""
    language = LANGUAGES[lang]
    term = language.lower(word).removesuffix("'s") or word
    if term[1:2] == "." and term[0].isalpha():
        return term.replace(".", "")
    # Porter's own program leaves one and two letters alone; his rules would reduce `s` to nothing.
    if len(term) <= 2 or language.stemmer is None:
        return term
    with _STEMMER_LOCK:
        stem: str = _stemmer(language.stemmer).stemWord(term)
    return stem or term


def stems_of(words: list[str], lang: str) -> list[str]:
    """What `term_of` gives for each of many words of lower-case letters."""
    algorithm = LANGUAGES[lang].stemmer
    with _STEMMER_LOCK:
        stems = _stemmer(algorithm).stemWords(words) if algorithm else words
    return [stem if len(word) > 2 else word for word, stem in zip(words, stems, strict=True)]


def is_stop_word(word: str, lang: str = "en") -> bool:
    """Whether a word, as `Segmenter.words` gives it, is a function word or a contraction of one."""
    return language_of_word(word, lang).is_stop_word(word)


@cache
def _stemmer(algorithm: str) -> Stemmer.Stemmer:
    return Stemmer.Stemmer(algorithm, 0)
