"""What the commonest English and Chinese words mean, as vectors in one space.

`scripts/fit_word_vectors.py` distils them from paraphrase-multilingual-MiniLM-L12-v2 (Reimers and Gurevych
2020, Apache-2.0) and CC-CEDICT (CC BY-SA 4.0). A cosine is a guess, which a fitted judgement weighs.
"""

from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from graphsum.model.arrays import Floats, Ints
from graphsum.text.characters import has_han
from graphsum.text.tokens import term_hash
from graphsum.text.words import term_of

_KEYS = 2**32
_MOST_NEAR, _NEIGHBOURS, _EDGE = 6, 100, 0.4
NEAR, SAME = 0.55, 0.87
"""The closeness of words of like meaning; and of Kenyan and Kenya, but not of Kenya and Zambia."""


class _Table(NamedTuple):
    keys: Ints
    words: list[str]
    vectors: Floats
    """Of unit length, with a last row of zeros."""


def key_of(word: str) -> int:
    return term_hash(term_of(word)) % _KEYS


def vectors_of(hashes: Ints) -> Floats:
    """For these terms. Zeros for one that is not in the table."""
    table, keys = _table(), hashes % _KEYS
    places = table.keys.searchsorted(keys).clip(max=len(table.keys) - 1)
    vectors: Floats = table.vectors[np.where(table.keys[places] == keys, places, -1)]
    return vectors


@lru_cache(maxsize=4096)
def vector_of(word: str) -> Floats:
    """An unknown Chinese word means what its pairs of characters do, or else its characters."""
    vector: Floats = vectors_of(np.array([key_of(word)]))[0]
    for size in (2, 1) if has_han(word) else ():
        if len(word) > size and not vector.any():
            pieces = [key_of(word[at : at + size]) for at in range(len(word) - size + 1)]
            vector = unit(vectors_of(np.array(pieces)).sum(axis=0))
    return vector


def closeness(word: str, vectors: Floats) -> Floats:
    """The word's cosine with each vector, scaled so that its hundredth nearest word is at 0.4.

    The encoder crowds some words together, such as the names of countries.
    """
    return _scaled(vectors @ vector_of(word), _neighbourhood(word)[0])


def near_words(word: str, least: float) -> list[str]:
    """In each language, the few others that are at least this close."""
    table, (_, places, values) = _table(), _neighbourhood(word)
    near = [table.words[at] for at in places[(values >= least) & (table.keys[places] != key_of(word))]]
    # The index finds one character inside any word.
    chinese = [other for other in near if not other.isascii() and len(other) > 1]
    return [other for other in near if other.isascii()][:_MOST_NEAR] + chinese[:_MOST_NEAR]


@lru_cache(maxsize=4096)
def _neighbourhood(word: str) -> tuple[float, Ints, Floats]:
    """The least cosine of the nearest words, their places in the table, and their closeness."""
    if not vector_of(word).any():
        return _EDGE, np.empty(0, np.int64), np.empty(0)
    cosines = _table().vectors @ vector_of(word)
    places = np.argpartition(-cosines, _NEIGHBOURS)[:_NEIGHBOURS]
    places = places[np.argsort(-cosines[places], kind="stable")]
    edge = max(float(cosines[places[-1]]), _EDGE)
    return edge, places, _scaled(cosines[places], edge)


def _scaled(cosines: Floats, edge: float) -> Floats:
    return 1 - (1 - cosines) * ((1 - _EDGE) / (1 - edge))


def unit(vectors: Floats) -> Floats:
    scaled: Floats = vectors / np.sqrt(np.vecdot(vectors, vectors)).clip(1e-9)[..., None]
    return scaled


@cache
def _table() -> _Table:
    with (files(__package__) / "weights" / "word_vectors.npz").open("rb") as file, np.load(file) as stored:
        keys, letters, levels = stored["keys"], stored["words"], stored["levels"]
    vectors = np.zeros((len(keys) + 1, 2 * levels.shape[1]), np.float32)
    vectors[:-1] = unit(np.hstack([levels >> 4, levels & 15]) - np.float32(7.5))
    return _Table(keys.astype(np.int64), letters.tobytes().decode().split(), vectors)
