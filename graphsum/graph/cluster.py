"""The documents of one cluster as the methods see them: sentences in rows, with their edges."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import compress, pairwise

import numpy as np

from graphsum.graph.affinity import bridge_languages, link_sentences
from graphsum.graph.crosslinks import CrossLinks
from graphsum.graph.edges import Edges, unpack
from graphsum.graph.sides import Side
from graphsum.model.arrays import Bools, Floats, offsets_of, owners_of
from graphsum.model.documents import Article
from graphsum.model.rankings import Layer
from graphsum.text.weights import TermWeights
from graphsum.text.words import Segmenter

RANKED_TRANSLATIONS = {"en": "zh"}
"""By a sentence's language, that of the translation that a run may rank."""


class Cluster:
    """Row `i` is an original sentence and, in a run on translations, its Chinese text too.

    Articles come in date order, then by name. On the translation side a sentence that was not
    English stands for itself, without edges: it has those on the original side.
    """

    def __init__(
        self, articles: Sequence[Article], original: Side, translation: Side | None, segmenter: Segmenter
    ) -> None:
        self.articles = articles
        self.original = original
        self.translation = translation
        self.segmenter = segmenter
        self.offsets = offsets_of([len(article.sentences) for article in articles])
        self.owners = owners_of(self.offsets)
        self.size = len(self.owners)
        self.positions = np.arange(self.size) - self.offsets[self.owners]
        self.stored: Mapping[Layer, Sequence[str]] = {}
        """The layers that the store already has, still packed."""
        self.graphs: dict[Layer, Edges] = {}
        """The layers that have been asked for: the run's edges."""
        self.links_languages = True
        """False to replay a ranking that was made without EN-CN edges between originals."""
        self.crosslinks: CrossLinks | None = None
        """Set by a method that ranks those edges."""

    @property
    def output(self) -> Side:
        """The side that summaries are made of."""
        return self.translation or self.original

    @property
    def translated(self) -> Bools:
        """Per row, whether its text on the output side is a translation."""
        translated: Bools = self.original.langs != self.output.langs
        return translated

    def split(self, sizes: list[int]) -> Iterator["Cluster"]:
        """Smaller clusters, of so many consecutive articles each."""
        rows = self.offsets.tolist()
        for first, last in pairwise(offsets_of(sizes).tolist()):
            part = slice(rows[first], rows[last]), slice(first, last)
            translation = self.translation and self.translation.part(*part)
            yield Cluster(self.articles[first:last], self.original.part(*part), translation, self.segmenter)

    def only(self, lang: str) -> "Cluster":
        """The articles in one language, with their edges."""
        kept, edges = self.original.langs == lang, self.edges()
        part = self.of_articles(kept[self.offsets[:-1]])
        edges, rows = edges.where(kept[edges.source]), kept.cumsum() - 1
        part.graphs[Layer.ORIGINAL] = Edges(part.size, rows[edges.source], rows[edges.target], edges.weight)
        return part

    def of_articles(self, kept: Bools) -> "Cluster":
        side = self.original.where(kept[self.owners], kept)
        return Cluster(list(compress(self.articles, kept)), side, None, self.segmenter)

    def spans(self, per: str) -> list[slice]:
        """The rows that each summary draws on."""
        bounds = self.offsets.tolist() if per == "document" else [0, self.size]
        return [slice(start, stop) for start, stop in pairwise(bounds)]

    def edges(self, layer: Layer = Layer.ORIGINAL) -> Edges:
        if layer not in self.graphs:
            self.graphs[layer] = unpack(self.stored[layer]) if layer in self.stored else self._build(layer)
        return self.graphs[layer]

    def own_edges(self, build: Callable[[], Edges]) -> Edges:
        """The original layer, for a method that links sentences in its own way."""
        if Layer.ORIGINAL not in self.stored:
            self.graphs[Layer.ORIGINAL] = build()
        return self.edges()

    def is_within(self, edges: Edges) -> Bools:
        within: Bools = self.owners[edges.source] == self.owners[edges.target]
        return within

    def relevance(self, query: str) -> Floats:
        """How well each row answers a question, asked in the language of either side."""
        if self.crosslinks is not None:
            query = self.crosslinks.translate_query(query)
        relevance = self.original.relevance(query, self.segmenter)
        if self.translation is None:
            return relevance
        return np.maximum(relevance, self.translation.relevance(query, self.segmenter))

    def _build(self, layer: Layer) -> Edges:
        if layer is Layer.DICTIONARY:
            assert self.crosslinks is not None
            return self.crosslinks.edges
        translated = self.translated
        if layer is Layer.BRIDGE:
            return bridge_languages(self.edges(Layer.ORIGINAL), self.edges(Layer.TRANSLATION), translated)
        if layer is Layer.ORIGINAL:
            return link_sentences(self.original.vectors, self.owners, self.original.langs)
        edges = link_sentences(self.output.vectors, self.owners, self.original.langs)
        return edges.where(translated[edges.source])


def analyse(
    articles: Sequence[Article], weights: TermWeights | None, segmenter: Segmenter, *, translated: bool
) -> Cluster:
    """The articles as one cluster. Without `weights`, terms are as rare as they are in these articles."""
    originals = [(article.lang, article.title or "", article.sentences) for article in articles]
    translation = None
    if translated:
        assert weights is not None
        translations = [
            (RANKED_TRANSLATIONS[lang], "", article.translations or sentences)
            if lang in RANKED_TRANSLATIONS
            else (lang, title, sentences)
            for article, (lang, title, sentences) in zip(articles, originals, strict=True)
        ]
        backgrounds = dict.fromkeys(RANKED_TRANSLATIONS.values(), weights.translations)
        translation = Side.of(translations, lambda lang: backgrounds.get(lang, weights.of(lang)), segmenter)
    return Cluster(
        articles, Side.of(originals, weights.of if weights else None, segmenter), translation, segmenter
    )
