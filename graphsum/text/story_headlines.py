"""Which title should head a story: one that states a happening, is typical of the whole, and is current.

A logistic model with a weight for each word of a title, from `scripts/fit_story_headlines.py`.
"""

import zlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from graphsum.model.arrays import Bools, Floats, Ints, number_keys, sums
from graphsum.text.characters import lazy_pattern
from graphsum.text.headlines import Candidate, Columns, Headlines, fitted, has_old_figure, weighed
from graphsum.text.openings import Openings
from graphsum.text.tokens import tokenise
from graphsum.text.words import Segmenter

WEIGHTS = Path(__file__).with_suffix(".toml")
WORD_WEIGHTS = Path(__file__).with_name("story_headline_words.npy")
WORD_WEIGHT = np.dtype([("word", "<u4"), ("weight", "<f2")])

_IN_TITLE = {
    "an outcome": lazy_pattern(
        r"(?i)\b(?<!\bto )(?<!\bto be )(?<!\bmay )(?<!\bwill )(?:w[io]ns?|(?:re-)?elected|sworn|enacts"
        r"|pass(?:es|ed)|approve[sd]|adopt(?:s|ed)|ratifie[sd]|sign(?:s|ed)|agree[sd]?|accept(?:s|ed)?"
        r"|(?:reject|block|end|fail|resign|quit|oust|acquit|convict|indict|kill)(?:s|t?ed)?|reach(?:es|ed)"
        r"|clinch\w+|collapse[sd]|withdraw[sn]|sentenced|executed|fine[sd]|freed|release[sd]|rescued|die[sd]?"
        r"|dead|declare[sd]|complete[sd]?|concedes|flees|upholds|cease-?fire|deal|victory)\b"
        r"|宣判|被判|获刑|判处|执行死刑|宣布|官宣|当选|通过|签署|达成|和解|获释|出狱|辞职|去世|破产|夺冠|落网"
        r"|致\d+|遇难|死亡"
    ),
    "a reaction or a side": lazy_pattern(
        r"(?i)\b(?:says?|said|sees?|seen|warns?|urges?|reacts?|responds?|denie[sd]|denounce[sd]|slams|vows"
        r"|critici[sz]e[sd]?|welcomes|defends|accuses|claims|calls|hopes|comments?|visits?|rumou?r\w*"
        r"|interviews?|analysts?|traders|experts?|polls?|details?d?)\b"
        r"|称|回应|发声|曝|细节|网友|网传|专家|律师|揭秘|背后|盘点|目击"
    ),
    "a question or a label": lazy_pattern(r"[?？]|^(?:\S+ )?\S+/"),
    "has a figure": lazy_pattern(r"\d"),
}
_AHEAD = lazy_pattern(r"\b(?:will|may|might|could|would|expected|likely|plans?)\b|将")
_LEAD_CHARS = 200


def heads(candidates: Sequence[Candidate]) -> dict[int, Candidate]:
    """For each story, the best of its candidates. One without a title is the last resort."""
    words, owners, places, shares = title_words([(each.title, each.lang) for each in candidates])
    table, keys = _word_weights(), word_keys(words)[places]
    places = table["word"].searchsorted(keys).clip(max=len(table) - 1)
    wording = sums(
        owners, shares * table["weight"][places] * (table["word"][places] == keys), len(candidates)
    )
    odds = weighed(features(candidates), fitted(WEIGHTS)["headline"]) + wording
    scores = np.where(has_old_figure(candidates), -np.inf, odds).round(6).tolist()
    ranked = sorted(zip(candidates, scores, strict=True), key=lambda pair: (not pair[0].title, -pair[1]))
    return {each.story: each for each, _ in reversed(ranked)}


def title_words(titles: Sequence[tuple[str | None, str]]) -> tuple[list[str], Ints, Ints, Floats]:
    """From titles with their languages: the words, and for each use its title, its word and its share."""
    tokens = tokenise(
        [(title or "").lower() for title, _ in titles], [lang for _, lang in titles], Segmenter()
    )
    return tokens.vocabulary.words, tokens.rows, tokens.word_ids, (tokens.lengths[tokens.rows] + 1) ** -0.5


def word_keys(words: Sequence[str]) -> Ints:
    return np.array([zlib.crc32(word.encode()) for word in words], np.int64)


def features(candidates: Sequence[Candidate]) -> Columns:
    """The candidates of a story are an even sample of its articles, and are compared with one another."""
    whole, count = Headlines(candidates), len(candidates)
    openings, owners, in_heading = whole.openings, whole.owners, whole.openings.in_heading
    stories = number_keys(np.array([each.story for each in candidates]))[1]
    events = number_keys(stories << 32 | np.array([each.event for each in candidates]))[1]
    sizes, days = np.bincount(stories)[stories], np.array([each.day or 0 for each in candidates])
    cells = number_keys(stories[owners] << 32 | openings.terms)[1]
    earlier, later = _around(stories, days)
    # For each term of an article, the share of the story's other articles that have it too.
    elsewhere = (np.bincount(cells)[cells] - 1) / np.maximum(sizes - 1, 1)[owners]
    before, after = (
        n / (of + 1)[owners] for n, of in zip(_around(cells, days[owners]), (earlier, later), strict=True)
    )
    last = _highest(stories, days)
    span = last + _highest(stories, -days)
    soon = later - _around(stories, days, np.maximum(span // 10, 2).astype(np.int64))[1]
    found = {
        name: np.array([bool(p.search(c.title or "")) for c in candidates]) for name, p in _IN_TITLE.items()
    }
    has_figure = in_heading & found["has a figure"][owners]

    def total(values: Floats | Bools) -> Floats:
        return sums(owners, values * in_heading, count)

    words = total(in_heading) + 1
    return {
        **found,
        "opinion": 1 / (1 + np.exp(-whole.opinion)),
        "the lead looks ahead": np.array([bool(_AHEAD.search(c.start, 0, _LEAD_CHARS)) for c in candidates]),
        "words in other articles": total(elsewhere) / words,
        "words in earlier articles": total(before) / words,
        "words in no other article": total(elsewhere == 0) / words,
        "words that later articles take up": total((after - before).clip(0) * ~openings.is_name),
        "names that others lack": total((1 - elsewhere) ** 3 * openings.is_name),
        "like the other articles": _centrality(openings, owners, stories, cells),
        "length": np.log1p(np.diff(openings.offsets)),
        "articles of its event": np.log(np.bincount(events)[events]),
        "articles soon after": np.log1p(soon),
        "the first day": earlier == 0,
        "days before the last": np.log1p(last - days),
        "later articles": later / sizes,
        "later articles, squared": (later / sizes) ** 2,
        "a later figure": total(has_figure & (_highest(cells, days[owners] * has_figure) > days[owners]))
        / words,
    }


def _centrality(openings: Openings, owners: Ints, stories: Ints, cells: Ints) -> Floats:
    """The sum of each one's cosines with the rest of its story, as a share of the story's highest."""
    counts, count = openings.counts.astype(float), len(stories)
    units = counts / np.sqrt(sums(owners, counts**2, count))[owners]
    totals = sums(owners, units * (sums(cells, units)[cells] - units), count)
    return totals / np.maximum(_highest(stories, totals), 1e-9)


def _highest(groups: Ints, values: Floats | Ints) -> Floats:
    """For each, the highest of its group."""
    highest = np.full(len(groups), -np.inf)
    np.maximum.at(highest, groups, values.astype(float))
    return highest[groups]


def _around(groups: Ints, days: Ints, beyond: Ints | int = 0) -> tuple[Ints, Ints]:
    """How many of its group are from an earlier day, and how many from over so many days later."""
    starts = groups.astype(np.int64) << 32
    ordered = np.sort(starts | days)
    first, own, end = (ordered.searchsorted(starts + offset) for offset in (0, days, 1 << 32))
    return own - first, end - ordered.searchsorted(starts + days + beyond, "right")


@cache
def _word_weights() -> "np.ndarray[tuple[int], np.dtype[np.void]]":
    table: np.ndarray[tuple[int], np.dtype[np.void]] = np.load(WORD_WEIGHTS)
    return table
