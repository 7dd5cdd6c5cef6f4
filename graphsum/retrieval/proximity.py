"""Features of the shortlist that depend on where in a sentence each word stands."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from graphsum.claims.reading import claim_of
from graphsum.entities.tagger import KINDS, find_names
from graphsum.model.arrays import Bools, Floats, Ints, owners_of, ranges
from graphsum.retrieval.matching import LOOSE
from graphsum.retrieval.passages import Passages
from graphsum.retrieval.word_vectors import vector_of
from graphsum.text.languages import WordClass
from graphsum.text.questions import TOLLS

_MOST_TOKENS = 100
_STEPS = np.arange(_MOST_TOKENS) - np.arange(_MOST_TOKENS)[:, None]
# By token and token: how much a match counts further along its sentence.
_CLOSE, _WIDE = (np.float32(fading) ** np.abs(_STEPS).astype(np.float32) for fading in (0.7, 0.92))
_JUST_AFTER = ((_STEPS > 0) & (_STEPS <= 3)).astype(np.float32)
_DATE = re.compile(
    r"(?:1\d|20)\d\ds?|(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)(?:\w*(?:ry|ber)|ch|il|e|y|ust|t)?"
    r"|centur\w+|ago|(?:week|month|year)|世纪|年代?|[月日]|\w[年月]"
)
_NUMERAL = re.compile(
    r"one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|(?:twen|thir|for|fif|six|seven|eigh"
    r"|nine)ty|(?:dozen|hundred|thousand|million|billion)s?|half|twice|[一半百千万]\w*",
    re.IGNORECASE,
)
# The words that bring in each kind of answer.
_LEADING_TO = {
    "name": ["by", "由", "被"],
    "place": ["in", "at", "on", "near", "off", "inside", "outside", "from", "在", "位于"],
    "date": ["in", "on", "since", "until", "于"],
    "reason": ["because", "after", "for", "over", "to", "due", "因", "因为", "由于"],
}
_CALLING_FOR = {
    "figure": "price amount number percent salary revenue score speed size age year".split(),
    "name": "name called company person country title organization".split(),
}

Named = Iterator[tuple[str, Floats | Bools | Ints | float]]


def share_of(weights: Floats, held: Floats) -> Floats:
    share: Floats = weights @ held / max(weights.sum(), 1e-9)
    return share


class Grid:
    """The shortlist as a table of sentences and their tokens."""

    def __init__(self, p: Passages, rows: Ints) -> None:
        self.p, self.rows, tokens = p, rows, p.sentences.tokens
        sizes = tokens.lengths[rows].clip(max=_MOST_TOKENS)
        self.width = width = max(int(sizes.max()), 1)
        self.is_token: Bools = np.arange(width) < sizes[:, None]
        listed = ranges(tokens.offsets[rows], sizes)
        self.words, self.vocabulary = tokens.word_ids[listed], tokens.vocabulary
        self.lines = owners_of(np.append(0, sizes.cumsum()))
        cells = np.full(len(tokens.word_ids), -1)
        cells[listed] = np.flatnonzero(self.is_token)
        matches = np.zeros((len(p.places), self.is_token.size + 1), np.float32)
        for own, places in zip(matches, p.places, strict=True):
            own[cells[places.tokens]] = places.strengths
        self.matches = matches[:, :-1].reshape(len(p.places), len(rows), width)
        self.close, self.wide = (self._spread(kernel) for kernel in (_CLOSE, _WIDE))
        self.is_new = self._table(~self.vocabulary.is_stop[self.words]) & ~self.matches.any(axis=0)

    def of_order(self) -> Named:
        """Whether the question's words stand together, and as they do in the question."""
        p, matches, shares = self.p, self.matches, self.p.shares
        for name, spread in (("close", self.close), ("wide", self.wide)):
            density = np.tensordot(shares, spread, 1).max(axis=1)
            yield f"density_{name}", density
            yield f"density_{name}_behind", density.max() - density
        follows, weights = self._spread(_JUST_AFTER), np.minimum(shares[1:], shares[:-1])
        in_order = (follows[:-1] * matches[1:]).max(axis=2)
        yield "pairs", (pairs := share_of(weights, in_order))
        yield "pairs_behind", pairs.max() - pairs
        yield "pairs_near", share_of(weights, (self.close[:-1] * matches[1:]).max(axis=2))
        names = [asked.name for asked in p.question.words]
        goes_on = np.array([b is not None and a == b for a, b in pairwise(names)], bool)
        is_capital = self._table(self.vocabulary.classes[self.words] & WordClass.CAPITAL.value > 0)
        follows_name = np.roll(is_capital & self.is_new, 1, axis=1) & (np.arange(self.width) > 0)
        is_another = (matches[1:] * follows_name).max(axis=2) * (1 - in_order)
        yield "namesake", is_another[goes_on].max(axis=0, initial=0)
        deed, lacks_deed, apart, leads = p.question.deed, *np.zeros((3, len(self.rows)))
        if deed is not None:
            lacks_deed = 1 - matches[deed].max(axis=1)
            others = np.where(p.is_name.any(), p.is_name, True) & (np.arange(len(shares)) != deed)
            apart = 1 - (self.close[others].max(axis=0, initial=0) * matches[deed]).max(axis=1)
            leads = (follows[others].max(axis=0, initial=0) * matches[deed]).max(axis=1)
        yield from (("lacks_deed", lacks_deed), ("deed_apart", apart), ("deed_follows_name", leads))

    def of_answer(self) -> Named:
        """Whether it has a thing of the wanted kind, how near the question's words, and who else has that."""
        p, wanted, question = self.p, self.wanted, self.p.question
        is_typed = question.kind not in (None, "reason")
        for kind in ("figure", "date", "name", "place"):
            yield f"lacks_{kind}", (1 - wanted.max(axis=1)) * (question.kind == kind)
        yield "lacks_wanted", (1 - wanted.max(axis=1)) * is_typed
        yield "new_words", np.log1p(self.is_new.sum(axis=1))
        fields = {"close": self.close, "wide": self.wide}
        for name, spread in fields.items():
            nearest = (wanted * np.tensordot(p.shares, spread, 1)).max(axis=1)
            yield f"wanted_{name}", nearest
            yield f"wanted_{name}_behind", nearest.max() - nearest
        for name, word in (
            ("before", question.gap - 1),
            ("after", question.gap),
            ("last", len(p.shares) - 1),
        ):
            is_there = 0 <= word < len(p.shares)
            yield f"has_word_{name}", self.matches[word].max(axis=1) if is_there else 0.5
            yield f"wanted_by_word_{name}", (wanted * self.close[word]).max(axis=1) if is_there else 0.3
        yield from self._of_measure()
        yield from self._of_role(wanted)
        topical = p.shares @ np.maximum(p.held[:, self.rows], p.in_headings[:, p.owners[self.rows]])
        yield "wanted_in_topical_article", wanted.max(axis=1) * topical**2 * is_typed
        # The graph of the shortlist: a sentence gains from those of other articles that share its terms.
        terms, columns = np.unique(self.vocabulary.hashes[self.words], return_inverse=True)
        fit = (p.shares @ np.maximum(p.held[:, self.rows], 0.7 * p.near[:, self.rows])) ** 3
        support = (p.owners[self.rows][:, None] != p.owners[self.rows]) * fit
        claimed = wanted * np.tensordot(p.shares, self.wide, 1)
        says, has = np.zeros((2, len(self.rows), len(terms)))
        np.maximum.at(says, (self.lines, columns), claimed[self.is_token].astype(float))
        has[self.lines, columns] = self.is_new[self.is_token]
        votes = (np.sqrt(says) * (support @ says)).max(axis=1, initial=0)
        yield "agreement", np.log1p(3 * votes)
        yield "agreement_share", votes / (votes.max() + 0.05) * is_typed
        has /= np.sqrt(has.sum(axis=1, keepdims=True)).clip(1)
        yield "standing", ((has @ has.T) * support).sum(axis=1) / (fit.sum() + 1e-9)

    def of_likeness(self) -> Named:
        """Whether it has what the question calls for: Urdu for "language", 3 boats for "how many ships"."""
        p, question, shares = self.p, self.p.question, self.p.shares
        cosines = np.zeros(self.matches.shape, np.float32)
        cosines[:, self.is_token] = p.cosines[:, self.words].clip(0)
        is_free = self.matches.max(axis=0) <= LOOSE
        alike, steps = np.maximum(self.matches, cosines * is_free), slice(self.width)
        missing = shares[:, None] * ~p.is_name[:, None] * (self.matches.max(axis=2) <= LOOSE)
        stand_ins = (missing * (cosines * is_free).max(axis=2)).sum(axis=0)
        yield "stand_ins", (stand_ins + 0.02) / (missing.sum(axis=0) + 0.04)
        around = np.tensordot(shares, np.minimum(alike**2 @ _CLOSE[steps, steps], 1), 1)
        for name, values in (("alike_density", around), ("wanted_alike", around * self.wanted)):
            yield name, (best := values.max(axis=1))
            yield f"{name}_behind", best.max() - best
        focus = min(question.gap, len(shares) - 1)
        yield "is_of_the_sort", (cosines[focus] * is_free).max(axis=1) * (question.kind in (None, "name"))
        beside = np.max([np.roll(alike[focus], -step, axis=1) for step in (-2, -1, 1, 2, 3)], axis=0)
        for kind in ("figure", "name"):
            yield f"{kind}_by_its_sort", (self.wanted * beside).max(axis=1) * (question.kind == kind)
        # "What was the turnover?" wants a figure, though it does not say "how much".
        asked = np.array([vector_of(word.word) for word in question.words[focus : focus + 3]])
        classes = self.vocabulary.classes[self.words]
        for name, word_class in (("figure", WordClass.FIGURE), ("name", WordClass.CAPITAL)):
            call = (asked @ np.array([vector_of(word) for word in _CALLING_FOR[name]]).T).max()
            has = (self._table(classes & word_class.value > 0) & self.is_new)[:, 1:].any(axis=1)
            yield f"{name}_called_for", (has - 0.5) * max(call - 0.3, 0) * (question.kind is None)

    def _of_role(self, wanted: Floats) -> Named:
        """Whether the wanted thing stands where an answer would: "made by X", "found in X", "Mayor X"."""
        question, shares = self.p.question, self.p.shares
        kind, word = question.kind, question.deed
        if word is None:
            word = min(question.gap, len(shares) - 1)
        follows = self._spread(_JUST_AFTER)[word]
        is_cue = self._table(np.isin(self._spelt, _LEADING_TO.get(kind or "", [""])))
        cued = (is_cue * np.maximum(follows, self.close[word])) @ _JUST_AFTER[: self.width, : self.width]
        yield "cued_word", (cued.clip(max=1) * self.is_new).max(axis=1)
        yield "cued_wanted", (cued.clip(max=1) * wanted).max(axis=1)
        precedes = self._spread(_JUST_AFTER.T)[word]
        is_name, has_deed = kind == "name", question.deed is not None
        yield "name_does_deed", (wanted * precedes).max(axis=1) * (is_name and has_deed)
        beside = np.maximum(precedes, follows)
        yield "name_has_role", (wanted * beside).max(axis=1) * (is_name and not has_deed)
        yield "figure_by_word", (wanted * beside).max(axis=1) * (kind == "figure")
        for own in ("name", "place", "date"):
            yield f"{own}_lacks_word", (1 - self.matches[word].max(axis=1)) * (kind == own)

    @cached_property
    def wanted(self) -> Floats:
        """Per token, how surely it is of the kind that the question asks for."""
        kind, classes = self.p.question.kind, self.vocabulary.classes[self.words]
        if kind in (None, "reason"):
            return np.where(self.is_new, 1.0, 0)
        is_figure, is_capital = (classes & c.value > 0 for c in (WordClass.FIGURE, WordClass.CAPITAL))
        if kind in ("name", "place"):
            return np.where(self.is_new, self._table(np.maximum(self._names(), 0.3 * is_capital)), 0)
        is_date = np.array([_DATE.fullmatch(word) is not None for word in self._spelt], bool)
        if kind == "date":
            sure = np.maximum(is_date | (classes & WordClass.DAY.value > 0), 0.3 * is_figure)
        else:
            is_figure |= np.array([_NUMERAL.fullmatch(word) is not None for word in self._spelt], bool)
            is_in_date = is_date | np.isin(np.roll(self._spelt, -1), ["月", "日"])
            sure = is_figure * np.where(is_in_date, 0.2, 1)
        return np.where(self.matches.any(axis=0), 0, self._table(sure))

    def _names(self) -> Floats:
        p, question = self.p, self.p.question
        texts = [p.texts[row] for row in self.rows]
        worth = dict.fromkeys(KINDS, 1.0)
        if question.kind == "place":
            worth |= {"person": 0.3, "organisation": 0.6}
        elif question.wants_person:
            worth |= {"place": 0.4, "organisation": 0.7}
        names: list[list[tuple[str, float]]] = [[] for _ in texts]
        for line, start, stop, kind in find_names(texts, [p.article_of(row).lang for row in self.rows]):
            names[line].append((texts[line][start:stop], worth[KINDS[kind]]))
        tokens = zip(self.lines.tolist(), self._spelt, strict=True)
        return np.array(
            [max((w for name, w in names[line] if word in name), default=0) for line, word in tokens]
        )

    def _of_measure(self) -> Named:
        """Of several prices or tolls, the whole is the largest."""
        measure, sizes = self.p.question.measure, np.zeros(len(self.rows))
        for line, row in enumerate(self.rows if measure else ()):
            values = [float(a.value) for a in claim_of(self.p.texts[row]).amounts if a.measure == measure]
            sizes[line] = 1 + np.log10(1 + max(values)) if values else 0
        is_sum = measure in TOLLS or measure == "money"
        yield "lacks_measure", (sizes == 0) * (1 if is_sum else 0.6 if measure else 0)
        yield "small_measure", (sizes > 0) * is_sum * (1 - sizes / max(sizes.max(), 1))

    @cached_property
    def _spelt(self) -> list[str]:
        return self.vocabulary.spell(self.words)

    def _spread(self, kernel: Floats) -> Floats:
        spread = self.matches.reshape(-1, self.width) @ kernel[: self.width, : self.width]
        return np.minimum(spread, 1).reshape(self.matches.shape)

    def _table(self, by_token: NDArray[Any]) -> NDArray[Any]:
        table = np.zeros(self.is_token.shape, by_token.dtype)
        table[self.is_token] = by_token
        return table
