"""One side of a cluster, the originals or their translations, as words and unit vectors."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

import numpy as np
from scipy.sparse import csr_array

from graphsum.model.arrays import Bools, Floats, Ints, Sparse, Strings, owners_of
from graphsum.text.tokens import Tokens, tokenise
from graphsum.text.weights import Background
from graphsum.text.words import Segmenter


@dataclass(frozen=True)
class Side:
    texts: Sequence[str]
    langs: Strings
    """Per sentence, the code of its language."""
    tokens: Tokens
    titles: Tokens
    """A text per document, in the same vocabulary."""
    rarity: Mapping[str, Floats]
    """`1 + ln(N / n_t)` by language and term column."""
    entries: tuple[Floats, Ints, Ints]
    """The weights, columns and row offsets of `vectors`."""

    @classmethod
    def of(
        cls,
        documents: Sequence[tuple[str, str, Sequence[str]]],
        background_of: Callable[[str], Background] | None,
        segmenter: Segmenter,
    ) -> "Side":
        """Each document is (lang, title, sentences). Without a background, they are their own."""
        texts = [text for _, _, sentences in documents for text in sentences]
        codes = [lang for lang, _, sentences in documents for _ in sentences]
        titles, title_codes = [title for _, title, _ in documents], [lang for lang, _, _ in documents]
        both = tokenise(texts + titles, codes + title_codes, segmenter)
        tokens, langs = both.rows(0, len(texts)), np.array(codes, str)
        rows, columns, counts = tokens.term_counts()
        terms = both.vocabulary.terms

        def own_background(lang: str) -> Background:
            holders = np.bincount(columns[langs[rows] == lang], minlength=len(terms))
            return Background(codes.count(lang), terms, np.maximum(holders, 1))

        rarity = {lang: (background_of or own_background)(lang).rarity(terms) for lang in set(title_codes)}
        weights = counts * _rarities(rarity, langs, rows, columns)
        weights /= np.sqrt(np.bincount(rows, weights**2))[rows]
        offsets = np.searchsorted(rows, np.arange(len(texts) + 1))
        entries = weights, columns.astype(np.int32), offsets.astype(np.int32)
        return cls(texts, langs, tokens, both.rows(len(texts), len(texts) + len(titles)), rarity, entries)

    def part(self, sentences: slice, documents: slice) -> "Side":
        """Sides are analysed a batch at a time, because most clusters are too small to be worth an array."""
        weights, columns, offsets = self.entries
        offsets = offsets[sentences.start : sentences.stop + 1]
        held = slice(offsets[0], offsets[-1])
        return Side(
            self.texts[sentences],
            self.langs[sentences],
            self.tokens.rows(sentences.start, sentences.stop),
            self.titles.rows(documents.start, documents.stop),
            self.rarity,
            (weights[held], columns[held], offsets - offsets[0]),
        )

    def where(self, sentences: Bools, documents: Bools) -> "Side":
        vectors = self.vectors[np.flatnonzero(sentences)]
        return Side(
            list(compress(self.texts, sentences)),
            self.langs[sentences],
            self.tokens.where(sentences),
            self.titles.where(documents),
            self.rarity,
            (vectors.data, vectors.indices, vectors.indptr),
        )

    @cached_property
    def vectors(self) -> Sparse:
        return csr_array(self.entries, shape=(len(self.texts), max(len(self.tokens.vocabulary.terms), 1)))

    def rarity_of(self, rows: Ints, columns: Ints) -> Floats:
        """Of each term, in the language of the sentence beside it."""
        return _rarities(self.rarity, self.langs, rows, columns)

    def relevance(self, query: str, segmenter: Segmenter) -> Floats:
        """Each sentence's cosine with a question, read in that sentence's language, up to a common factor."""
        weights, columns, offsets = self.entries
        rows, terms = owners_of(offsets), self.tokens.vocabulary.terms[columns]
        asked = np.zeros(len(rows), bool)
        for lang in set(self.langs.tolist()):
            question = tokenise([query], [lang], segmenter).vocabulary
            sought = question.terms[question.columns[~question.is_stop]]
            asked |= np.isin(terms, sought) & (self.langs == lang)[rows]
        overlap = weights[asked] * self.rarity_of(rows[asked], columns[asked])
        return np.bincount(rows[asked], overlap, len(self.texts)).astype(float)


def _rarities(rarity: Mapping[str, Floats], langs: Strings, rows: Ints, columns: Ints) -> Floats:
    found = np.empty(len(rows))
    for lang, by_column in rarity.items():
        held = (langs == lang)[rows]
        found[held] = by_column[columns[held]]
    return found
