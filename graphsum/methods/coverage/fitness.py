"""Which sentences are fit to stand in a summary at all, given their genre and what surrounds them."""

import re

import numpy as np

from graphsum.graph.cluster import Cluster
from graphsum.methods.coverage.genres import Genre
from graphsum.model.arrays import Ints
from graphsum.text.cues import cue
from graphsum.text.prose import Kind, classify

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


def kinds_of(cluster: Cluster, genres: Ints) -> Ints:
    """The `Kind` of each row."""
    kinds = np.array([kind for a in cluster.articles for kind in classify(a.sentences, a.parts)], int)
    texts, genre = cluster.original.texts, genres[cluster.owners]
    terms = np.diff(cluster.original.entries[2])
    for row in np.flatnonzero((genre != Genre.NEWS) & (kinds < Kind.AWKWARD)).tolist():
        text = texts[row]
        if genre[row] == Genre.PAPER:
            if len(_DEBRIS.findall(text)) > _MOST_DEBRIS or cue("page_pointer").search(text):
                kinds[row] = Kind.AWKWARD
        elif _BROKEN_OFF.search(text):
            kinds[row] = Kind.FRAGMENT
        elif cue("decision").search(text):
            kinds[row] = Kind.PROSE
        elif terms[row] - stumbles(text) <= _SPOKEN_FILLER_TERMS or (
            terms[row] <= _LONGEST_CHATTER and cue("chatter").search(text)
        ):
            kinds[row] = Kind.FRAGMENT
    return kinds


def stumbles(sentence: str) -> int:
    return len(_STUMBLE.findall(sentence))


def without_filler(cluster: Cluster, kinds: Ints) -> Ints:
    """Among sentences of usual length, "It worked." would be picked only because it fits what is left."""
    lengths, terms = np.diff(cluster.original.tokens.offsets), np.diff(cluster.original.entries[2])
    is_usual = np.bincount(cluster.owners, lengths) >= _USUAL_WORDS * np.diff(cluster.offsets)
    is_filler = (
        (terms <= _FILLER_TERMS)
        & ((cluster.positions > 0) | (lengths <= _FILLER_TERMS))
        & is_usual[cluster.owners]
    )
    return np.where(is_filler, np.maximum(kinds, Kind.FRAGMENT.value), kinds)
