"""How fit a sentence is for a summary, whatever it says: by its form, length and place."""

import re

import numpy as np

from graphsum.graph.batch import Batch
from graphsum.methods.coverage.features import Evidence
from graphsum.methods.coverage.scores import CoverageScores
from graphsum.methods.options import Budget, RankOptions
from graphsum.model.arrays import Floats, Ints, sizes_of, sums
from graphsum.text.cues import cue
from graphsum.text.genres import Genre, in_own_summary
from graphsum.text.prose import Kind
from graphsum.text.standalone import LIKELY, SURE

_BY_KIND = np.array([1, 1, 0.8, 0.01, 0.0001])
# By genre: added to a sentence's length in words, so that a very short one is not a bargain.
_OVERHEAD = np.array([3, 8, 6])
# Several articles have short sentences that say much, so there only a stub is charged for more than it takes.
_LEAST_WORDS = 8
# Where the budget counts sentences length is free, and still the longest is not the best.
_FREE_LENGTH_EXPONENT = 0.5
# The fewer sentences a summary holds, the more of it is the opening.
_OPENING_PULL, _MOST_PULL = 1.6, 0.3
# Readers look for these more than the overlap with a reference shows.
_CUE_BONUS = {"aim": 0.1, "result": 0.3, "decision": 1.0}
_OWN_SUMMARY_BONUS = 1.0
_INTRODUCTION, _CONCLUSION, _DETAIL = 20, 0.88, 0.7
_FIRST_OR_LAST_OPENING = 2.0
_PER_STUMBLE = 0.8

_FROM_THE_TITLE = 0.15
_USUAL_WORDS = 12
_FILLER_TERMS, _SPOKEN_FILLER_TERMS = 2, 3
_LONGEST_CHATTER = 14
# What extraction leaves of a formula or a table.
_DEBRIS = re.compile(r"[=<>|_^~\\{}∑∏∈≤≥→×±�]|(?<![\w.,])[b-zB-HJ-Z](?![\w.'’-])|(?:\b\d[\d.]*%? ){3}")
_MOST_DEBRIS = 1
# A transcriber's note, a hesitation, or a word said twice.
_STUMBLE = re.compile(
    r"\{\w+\}|\[[a-z ]+\]|\b(?i:u[hm]|erm?|mm|hmm)\b|\b([A-Za-z]+) \1\b|[呃嗯]|([\u4e00-\u9fff]{2,4})\2"
)
_BROKEN_OFF = re.compile(r"(?:[,}—–-]|\.\.\.|…)\W?$")


def kinds_of(batch: Batch) -> Ints:
    """The `Kind` of each row, given its genre."""
    sentences, terms = batch.original.sentences, batch.original.term_counts
    kinds, genre = sentences.kinds.copy(), sentences.genres[batch.owners]
    for row in ((genre > 0) & (kinds < Kind.AWKWARD.value)).nonzero()[0].tolist():
        text = sentences.texts[row]
        if genre[row] == Genre.PAPER:
            if len(_DEBRIS.findall(text)) > _MOST_DEBRIS or cue("page_pointer").search(text):
                kinds[row] = Kind.AWKWARD
        elif _BROKEN_OFF.search(text):
            kinds[row] = Kind.FRAGMENT
        elif cue("decision").search(text):
            kinds[row] = Kind.PROSE
        elif terms[row] - _stumbles(text) <= _SPOKEN_FILLER_TERMS or (
            terms[row] <= _LONGEST_CHATTER and cue("chatter").search(text)
        ):
            kinds[row] = Kind.FRAGMENT
    return kinds


def with_openings(batch: Batch, kinds: Ints, evidence: Evidence) -> Ints:
    """A first sentence that takes up its title is the lead, though its words may look like a notice's."""
    sentences = batch.original.sentences
    for row in ((kinds == Kind.AWKWARD.value) & (evidence.places == 0)).nonzero()[0].tolist():
        is_doubted = LIKELY < sentences.chances.residue[row] <= SURE and sentences.texts[row].endswith(".")
        is_caption = row + 1 < batch.offsets[batch.owners[row] + 1] and kinds[row + 1] == Kind.CREDIT
        if is_doubted and not is_caption and evidence.sentences["title words"][row] >= _FROM_THE_TITLE:
            kinds[row] = Kind.PROSE
    return kinds


def _stumbles(sentence: str) -> int:
    return len(_STUMBLE.findall(sentence))


def without_filler(batch: Batch, kinds: Ints) -> Ints:
    """Among sentences of usual length, "It worked." would be picked only because it fits what is left."""
    lengths, terms = batch.original.tokens.lengths, batch.original.term_counts
    is_filler = (terms <= _FILLER_TERMS) & ((batch.positions > 0) | (lengths <= _FILLER_TERMS))
    is_filler &= _article_means(batch, lengths) >= _USUAL_WORDS
    return np.where(is_filler, np.maximum(kinds, Kind.FRAGMENT.value), kinds)


def priors_of(
    batch: Batch, scores: CoverageScores, options: RankOptions, evidence: Evidence, kinds: Ints, costs: Ints
) -> Floats:
    """What each row's gain is multiplied by."""
    priors: Floats = _BY_KIND[kinds]
    pull: Floats | float = max(options.position_bias - 1, 0)
    if options.query is not None:
        assert scores.original is not None
        salience = scores.original + (0 if scores.translation is None else scores.translation)
        priors *= (salience * evidence.copies[batch.owners]) ** 2
    else:
        is_alone = ((evidence.sources == 1) | (options.per == "document"))[batch.owners]
        room = sentences_that_fit(batch, options.budget, costs)
        pull += is_alone * min(options.position_bias, 1) * np.minimum(_OPENING_PULL / room**3, _MOST_PULL)
        if options.position_bias and not is_alone.all():
            priors *= np.where(is_alone, 1, _for_openings(batch, evidence))
        if evidence.cues:
            priors *= _by_genre(batch, evidence)
    priors /= (evidence.places + 1.0) ** (pull * (evidence.genres == Genre.NEWS.value)[batch.owners])
    return priors if scores.emphasis is None else priors * scores.emphasis


def _for_openings(batch: Batch, evidence: Evidence) -> Floats:
    """The first day's openings say what happened and the last day's where things stand."""
    known, days = np.unique(
        ["", *((article.date or "")[:10] for article in batch.articles)], return_inverse=True
    )
    days, starts = days[1:], batch.cluster_offsets[:-1]
    first, last = (
        np.minimum.reduceat(np.where(days, days, len(known)), starts),
        np.maximum.reduceat(days, starts),
    )
    is_telling = (days > 0) & ((days == first[batch.clusters]) | (days == last[batch.clusters]))
    is_telling &= evidence.genres == Genre.NEWS
    return np.where(is_telling[batch.owners] & (evidence.nearness == 1), _FIRST_OR_LAST_OPENING, 1)


def _by_genre(batch: Batch, evidence: Evidence) -> Floats:
    genres, factors = evidence.genres[batch.owners], np.ones(batch.size)
    # The middle of a paper speaks in terms that it has defined along the way.
    share = batch.positions / sizes_of(batch.offsets)[batch.owners]
    is_detail = (evidence.places > _INTRODUCTION) & (share < _CONCLUSION) & (evidence.cues["result"] == 0)
    factors[(genres == Genre.PAPER) & is_detail] = _DETAIL
    spoken = np.flatnonzero(genres == Genre.TALK).tolist()
    factors[spoken] = [_PER_STUMBLE ** _stumbles(batch.original.texts[row]) for row in spoken]
    for name, bonus in _CUE_BONUS.items():
        factors *= 1 + bonus * evidence.cues[name]
    in_summary = [
        own
        for index in evidence.genres.nonzero()[0].tolist()
        for own in in_own_summary(batch.articles[index])
    ]
    factors[genres > 0] *= 1 + _OWN_SUMMARY_BONUS * np.array(in_summary)
    return factors


def efforts_of(batch: Batch, budget: Budget, costs: Ints, *, is_story: bool) -> Floats:
    """What each row's gain is divided by."""
    lengths = batch.output.tokens.lengths
    if budget.counts_sentences:
        return np.power(lengths + int(_OVERHEAD[Genre.NEWS]), _FREE_LENGTH_EXPONENT).astype(float)
    cost_of_a_word = _article_means(batch, costs + 1) / _article_means(batch, lengths + 1)
    genres = batch.original.sentences.genres[batch.owners]
    effort: Floats = costs + _OVERHEAD[genres] * cost_of_a_word
    if is_story:
        return np.where(genres == Genre.NEWS.value, np.maximum(costs, _LEAST_WORDS * cost_of_a_word), effort)
    return effort


def sentences_that_fit(batch: Batch, budget: Budget, costs: Ints) -> Floats:
    """Per row, of the mean length in its article."""
    if budget.unit == "ratio":
        return budget.size * sizes_of(batch.offsets)[batch.owners]
    return budget.size / np.maximum(_article_means(batch, costs), 1)


def _article_means(batch: Batch, values: Ints) -> Floats:
    """Per row."""
    means: Floats = (sums(batch.owners, values) / sizes_of(batch.offsets))[batch.owners]
    return means
