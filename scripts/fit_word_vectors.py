"""Distil graphsum/retrieval/weights/word_vectors.npz from the pretrained encoder.

Usage: python scripts/fit_word_vectors.py DATA_FOLDER WORK_FOLDER

Each of the commonest English and Chinese words of news is encoded alone. Run `fit_answers.py` afterwards.
"""

import argparse
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from question_sets import Sets
from scipy.sparse import csr_array

from graphsum.pretrained import Models
from graphsum.retrieval import word_vectors
from graphsum.retrieval.word_vectors import key_of
from graphsum.text import cedict
from graphsum.text.characters import has_han, normalise
from graphsum.text.words import Segmenter, is_stop_word, term_of

ENGLISH = ("wikinews", "wire", "cnndm", "multinews", "duc2006", "qa-squad2-docs")
CHINESE = ("dtels-zh", "qa-cmrc2018-docs", "ner-msra-zh", "ner-cluener-zh")
WORDS, WIDTH = 13_000, 128


def commonest(sets: Sets, names: Iterable[str], *, is_chinese: bool) -> list[str]:
    """The usual spelling of each term. Every set counts alike, whatever its size."""
    shares: Counter[str] = Counter()
    for name in names:
        texts = (normalise(record["text"][:2000]) for record in sets.read(name))
        counts = Counter(word for text in texts for word in set(Segmenter().words(text)))
        total = counts.total()
        shares.update({word: count / total for word, count in counts.items() if count > 1})
    terms: Counter[str] = Counter()
    spellings: dict[str, str] = {}
    for word, share in shares.most_common():
        is_word = cedict.has_word(word) and has_han(word) if is_chinese else word.isascii() and len(word) > 2
        if is_word and word.isalpha() and not is_stop_word(word):
            # Most names mean nothing to the encoder, though those of countries do.
            terms[term_of(word)] += share if is_chinese or word.islower() else share / 8
            spellings.setdefault(term_of(word), word.title() if word.isupper() and len(word) > 4 else word)
    return [spellings[term] for term, _ in terms.most_common(WORDS)]


def reduced(words: list[str], vectors: np.ndarray) -> np.ndarray:
    """Less what all words of a language share, drawn towards their glosses, and in few dimensions.

    The second is retrofitting (Faruqui et al. 2015). The axes are partly whitened, or the first few would
    make all verbs alike.
    """
    is_chinese = np.array(list(map(has_han, words)))
    for own in (is_chinese, ~is_chinese):
        vectors[own] -= vectors[own].mean(axis=0)
    vectors = unit(vectors)
    places = {term_of(word): place for place, word in enumerate(words)}
    pairs = [
        (place, places[term_of(gloss)])
        for place in np.flatnonzero(is_chinese).tolist()
        for gloss in cedict.glosses(words[place])
        if term_of(gloss) in places
    ]
    links = csr_array((np.ones(len(pairs), np.float32), np.transpose(pairs)), (len(words), len(words)))
    links += links.T
    degrees, encoded = links.sum(axis=1)[:, None], vectors
    for _ in range(2):
        vectors = unit(encoded + links @ vectors / (degrees + 0.5))
    variances, axes = np.linalg.eigh(vectors.T @ vectors)
    return unit(vectors @ (axes * variances.clip(1e-9) ** -0.25)[:, -WIDTH:])


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def save(words: list[str], vectors: np.ndarray) -> None:
    """In four bits a dimension, and in the order of the keys."""
    keys, order = np.unique(np.array([key_of(word) for word in words], np.uint32), return_index=True)
    levels = np.floor(vectors[order] / vectors.std() * 3 + 8).clip(0, 15).astype(np.uint8)
    np.savez_compressed(
        Path(word_vectors.__file__).with_name("weights") / "word_vectors.npz",
        keys=keys,
        words=np.frombuffer(" ".join(words[at] for at in order).encode(), np.uint8),
        levels=levels[:, : WIDTH // 2] << 4 | levels[:, WIDTH // 2 :],
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA_FOLDER")
    parser.add_argument("work", type=Path, metavar="WORK_FOLDER")
    given = parser.parse_args()
    sets, kept = Sets(given.data, given.work), given.work / "encoded-words.npz"
    if not kept.exists():
        words = [*commonest(sets, ENGLISH, is_chinese=False), *commonest(sets, CHINESE, is_chinese=True)]
        np.savez(kept, words=words, vectors=Models().encode(words))
    encoded = np.load(kept)
    words = encoded["words"].tolist()
    save(words, reduced(words, encoded["vectors"]))


if __name__ == "__main__":
    main()
