"""ROUGE (Lin 2004), as ROUGE-1.5.5 computes it with `-n 2 -w 1.2 -2 4 -u -f A -p 0.5`."""

import logging
import math
import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain, pairwise
from typing import Literal

from graphsum.evaluation.lcs import Tokens, union_lcs
from graphsum.evaluation.stemming import stem
from graphsum.model.errors import OptionError
from graphsum.text.characters import has_han
from graphsum.text.languages.detection import english_or_chinese
from graphsum.text.words import Segmenter

log = logging.getLogger("graphsum")

METRICS = ("ROUGE-1", "ROUGE-2", "ROUGE-L", "ROUGE-W-1.2", "ROUGE-SU4")

_RUN_EXPONENT = 1.2
_LONGEST_SKIP = 4
_ASCII_WORD = re.compile(r"[A-Za-z0-9]+")


@dataclass(frozen=True)
class RougeSettings:
    """How texts become tokens.

    `limit` cuts the candidate and each reference. `unit` is what Chinese text is scored and cut by;
    English is always scored by word.
    """

    stem: bool = True
    limit: int | None = None
    unit: Literal["word", "char"] = "word"

    def __post_init__(self) -> None:
        if self.limit is not None and (type(self.limit) is not int or self.limit < 1):
            raise OptionError(f"the ROUGE limit must be a whole number of 1 or more, not {self.limit!r}")
        if self.unit not in ("word", "char"):
            raise OptionError(f"the ROUGE unit must be 'word' or 'char', not {self.unit!r}")

    def signature(self) -> str:
        """One line that tells whether two scores can be compared."""
        stem = "yes" if self.stem else "no"
        return f"rouge:1.5.5|stem:{stem}|limit:{self.limit or 'none'}|unit:{self.unit}|refs:pooled"


@dataclass(frozen=True)
class Score:
    recall: float
    precision: float
    f: float


def rouge(
    candidate: Sequence[str],
    references: Sequence[Sequence[str]],
    settings: RougeSettings,
    metrics: Sequence[str] = METRICS,
) -> dict[str, Score]:
    """Score a summary, its sentences in pick order, against references that are lists of sentences too.

    The references are pooled: matches and sizes are summed over them before dividing.
    """
    for metric in metrics:
        if metric not in _SCORERS:
            raise OptionError(f"there is no metric {metric!r}; choose from {', '.join(METRICS)}")
    if any(isinstance(text, str) for text in (candidate, *references)):
        raise OptionError("give the candidate and each reference as a list of sentences, not as a string")
    # Decided once for all the texts, so that the same words give the same tokens in each.
    chinese = any(english_or_chinese(" ".join(text)) == "zh" for text in (candidate, *references))
    summary = _prepare(tuple(candidate), settings, chinese)
    targets = [_prepare_reference(tuple(reference), settings, chinese) for reference in references]
    return {metric: _SCORERS[metric](summary, targets) for metric in metrics}


def warn_of_other_scripts(sentences: Iterable[str]) -> None:
    """Russian, say, would score about 0 however good the summary was."""
    letters = Counter(filter(str.isalpha, "".join(sentences)))
    ignored = sum(count for letter, count in letters.items() if not (letter.isascii() or has_han(letter)))
    if ignored > letters.total() / 3:
        log.warning("ROUGE counts only ASCII letters, digits and Chinese; much of the references is ignored")


class _Text:
    """A tokenised text. Its n-grams run across sentence ends, and are counted when first needed."""

    def __init__(self, sentences: list[Tokens]) -> None:
        self.sentences = sentences
        self.tokens = tuple(chain.from_iterable(sentences))

    @cached_property
    def unigrams(self) -> Counter[Hashable]:
        return Counter(self.tokens)

    @cached_property
    def bigrams(self) -> Counter[Hashable]:
        return Counter(pairwise(self.tokens))

    @cached_property
    def skip_grams(self) -> Counter[Hashable]:
        # ROUGE-1.5.5 leaves the last token out of the unigrams.
        grams: Counter[Hashable] = Counter(self.tokens[:-1])
        for distance in range(1, _LONGEST_SKIP + 2):
            grams.update(zip(self.tokens, self.tokens[distance:], strict=False))
        return grams


def _prepare(sentences: tuple[str, ...], settings: RougeSettings, chinese: bool) -> _Text:
    if chinese:
        tokens = _chinese_tokens(sentences, settings.limit, settings.unit)
    else:
        tokens = _english_tokens(sentences, settings.limit)
    return _Text([tuple(map(stem, sentence)) for sentence in tokens] if settings.stem else tokens)


# Every run over a corpus is scored against the same references.
_prepare_reference = lru_cache(maxsize=2048)(_prepare)


def _english_tokens(sentences: Sequence[str], limit: int | None) -> list[Tokens]:
    """Runs of ASCII letters and digits. The limit counts what stands between spaces, so `U.S.` is one."""
    kept = _cut((sentence.split() for sentence in sentences), limit)
    return [tuple(map(str.lower, _ASCII_WORD.findall(" ".join(words)))) for words in kept]


def _chinese_tokens(
    sentences: Sequence[str], limit: int | None, unit: Literal["word", "char"]
) -> list[Tokens]:
    """Segmented words or characters, with Latin words and numbers whole. The limit counts these tokens."""
    tokens = map(Segmenter().words, sentences)
    kept = _cut(map(_characters, tokens) if unit == "char" else tokens, limit)
    return [tuple(map(str.lower, sentence)) for sentence in kept]


def _characters(words: list[str]) -> list[str]:
    return [token for word in words for token in (word if has_han(word) else [word])]


def _cut(sentences: Iterable[Sequence[str]], limit: int | None) -> Iterator[Sequence[str]]:
    for words in sentences:
        yield words[:limit]
        if limit is not None:
            limit -= len(words)
            if limit <= 0:
                return


def _gram_score(candidate: Counter[Hashable], references: list[Counter[Hashable]]) -> Score:
    hits = sum(
        min(candidate[gram], reference[gram])
        for reference in references
        for gram in candidate.keys() & reference.keys()
    )
    reference_size = sum(reference.total() for reference in references)
    return _score(hits, reference_size, candidate.total() * len(references))


def _subsequence_score(candidate: _Text, references: list[_Text], exponent: float) -> Score:
    hits = math.fsum(
        union_lcs(reference.sentences, candidate.sentences, exponent) for reference in references
    )
    # ROUGE-1.5.5 weights a reference's length twice, so a text's ROUGE-W recall against itself is below 1.
    reference_size = math.fsum(
        sum(len(sentence) ** exponent for sentence in reference.sentences) ** exponent
        for reference in references
    )
    return _score(hits, reference_size, len(candidate.tokens) ** exponent * len(references), exponent)


def _score(hits: float, reference_size: float, candidate_size: float, exponent: float = 1) -> Score:
    if not hits:
        return Score(0.0, 0.0, 0.0)
    recall = (hits / reference_size) ** (1 / exponent)
    precision = (hits / candidate_size) ** (1 / exponent)
    return Score(recall, precision, 2 * recall * precision / (recall + precision))


_SCORERS: dict[str, Callable[[_Text, list[_Text]], Score]] = {
    "ROUGE-1": lambda text, others: _gram_score(text.unigrams, [other.unigrams for other in others]),
    "ROUGE-2": lambda text, others: _gram_score(text.bigrams, [other.bigrams for other in others]),
    "ROUGE-L": lambda text, others: _subsequence_score(text, others, 1),
    "ROUGE-W-1.2": lambda text, others: _subsequence_score(text, others, _RUN_EXPONENT),
    "ROUGE-SU4": lambda text, others: _gram_score(text.skip_grams, [other.skip_grams for other in others]),
}
