"""The sentences of a story that can be tied to a day: by naming it, or by opening that day's news."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from graphsum.claims.features import Statement
from graphsum.model.arrays import Bools, Floats, Ints, Sparse, number_keys, owners_of
from graphsum.model.dates import WRITTEN, SentenceDate
from graphsum.model.documents import Article
from graphsum.retrieval.candidates import Query
from graphsum.retrieval.matching import find_words
from graphsum.text.characters import lazy_pattern
from graphsum.text.dates.roles import Role, is_ahead, role_of, tells_of_a_time
from graphsum.text.languages import WordClass
from graphsum.text.prose import Kind
from graphsum.text.sentences import Sentences
from graphsum.text.standalone import Chances
from graphsum.text.tokens import Tokens, term_hash
from graphsum.text.weights import rarity
from graphsum.text.words import Segmenter

UNDATED = date.max.toordinal()
NEWS_DAYS = 2
"""What an article says of a day longer ago than this is a look back."""

OPENING = 5
_SUBJECT_TERMS = 3
_LEAD = 3
_OF_THE_TITLE = 0.3
# Of a query's weight, what a sentence or an article's opening must have to be on it.
_MOST = 0.75
# What the best opening must have of it, and any opening of the weight of its names.
_LEAST, _OF_THE_NAMES = 0.45, 0.35
# The cosine with such an opening from which an article is on the same news. Part of the query lowers it.
_AKIN, _MOST_COMPARED = 0.25, 1000
_LONGEST_SENTENCE = 1000
# The figures of a date say nothing of what happened.
_UNITS_OF_TIME = "年月日号时点分"
# "On the 5th it was learnt that the court had ruled on the 1st."
_TOLD_OF = lazy_pattern(r"(?:获悉|确认|证实|透露|消息|报道|表示|称)[^。；]*[于在]$")
# "She has announced that she will resign on 30 June" is news of its article's day.
_DECIDED = lazy_pattern(r"\b(?:announced|ha(?:s|ve) (?!been)\w+ed)\b")
_UNSEEN_ROWS, _UNSEEN_ARTICLES = 20, 5


class Tie(NamedTuple):
    day: int
    delay: int
    """How many days later the article came out. Below 0, the sentence tells a plan."""
    is_named: bool = False
    is_written: bool = False
    start: int = 0
    """Where the sentence names it."""
    is_main: bool = True
    """Whether it is the day of the sentence's main happening."""
    role: int = Role.HAPPENING


class Evidence:
    """Rows are sentences, in the order of their articles. A tie joins a row and a day, an ordinal."""

    def __init__(self, articles: Sequence[Article], query: Query | None) -> None:
        """The articles go by date."""
        self.articles = articles
        self.published: Ints = np.array([ordinal(a.date) if a.date else UNDATED for a in articles], int)
        rows: list[tuple[int, int, int, int]] = []
        ties: list[tuple[int, ...]] = []
        read = Sentences.of(articles, Segmenter())
        for owner, article in enumerate(articles):
            kinds = read.kinds[read.offsets[owner] : read.offsets[owner + 1]].tolist()
            for position, place, kind, days in _tied_sentences(article, kinds, int(self.published[owner])):
                ties += ((len(rows), *tie) for tie in days)
                rows.append((owner, position, place, kind))
        self.owners, self.positions, self.places, self.kinds = np.array(rows, int).reshape(-1, 4).T
        self.rows, self.days, self.delays, named, written, self.starts, main, self.roles = (
            np.array(ties, int).reshape(-1, 8).T
        )
        self.is_named: Bools = named > 0
        self.is_main: Bools = main > 0
        self.is_written: Bools = written > 0

        self.texts = [articles[owner].sentences[position] for owner, position, *_ in rows]
        self.langs = np.array([articles[owner].lang for owner in self.owners], str)
        is_tied = np.zeros(len(read.texts), bool)
        is_tied[read.offsets[self.owners] + self.positions] = True
        tokens, vocabulary = read.tokens.where(is_tied), read.tokens.vocabulary
        self.lengths = tokens.lengths
        self.chances = Chances(*(chances[is_tied] for chances in read.chances))
        self.tokens, self.titles = tokens, read.titles
        is_telling = ~vocabulary.is_stop & (vocabulary.classes & (WordClass.REPORTING | WordClass.DAY) == 0)
        hashes, columns = number_keys(vocabulary.hashes)

        is_figure = vocabulary.classes & WordClass.FIGURE > 0
        is_unit = np.isin(vocabulary.hashes, list(map(term_hash, _UNITS_OF_TIME)))
        self.is_figure: Bools = np.bincount(columns, is_figure, len(hashes) + 1) > 0
        is_small = vocabulary.classes & WordClass.CAPITAL == 0
        self.is_common: Bools = np.bincount(columns, is_small, len(hashes) + 1) > 0
        self.hashes = np.append(hashes, -1)
        """These three are per term."""

        def terms_of(texts: Tokens) -> Sparse:
            held = is_telling[texts.word_ids]
            held[:-1] &= ~(is_figure[texts.word_ids[:-1]] & is_unit[texts.word_ids[1:]])
            cells = texts.rows[held], columns[texts.word_ids[held]]
            terms = csr_array((np.ones(len(cells[0])), cells), shape=(len(texts.lengths), len(hashes) + 1))
            terms.data[:] = 1
            return terms

        self.terms, self.in_titles = terms_of(tokens), terms_of(read.titles)

        self.rarities = rarities_of(self.terms)
        self.vectors = unit_vectors(self.terms, self.rarities)
        firsts = np.flatnonzero((self.places == 0) & (np.diff(self.in_titles.indptr) == 0)[self.owners])
        self.title_vectors = unit_vectors(
            self.in_titles + self.by_article(firsts) @ self.terms, self.rarities
        )
        """An article without a title has its first sentence for one."""
        if query is None:
            held, weights = self._own_subject()
        else:
            held = np.ceil(
                np.hstack([find_words(query.question, each, read.langs) for each in (tokens, read.titles)])
            )
            held[:, : len(rows)] = np.maximum(held[:, : len(rows)], _spelt_out(query, self.texts))
            held *= ~_as_plain_words(query, [*self.texts, *(article.title or "" for article in articles)])
            weights = query.weights
        self.on_subject: Floats = weights @ held[:, : len(rows)] / weights.sum()
        """Per row, the share that it has of the query, or else of the terms that most openings have."""
        names = weights * (query is not None and query.is_name)
        self.lacks_a_name: Bools = names @ (1 - held[:, : len(rows)]) > _OF_THE_NAMES * names.sum()
        self.held: Floats = held
        """By word of the subject, and then by row followed by title."""
        self.is_name: Bools = names > 0
        self.names = [a.word for a in query.question.words if a.word.istitle()] if query else []
        """The query's words that may be surnames."""
        self.weights: Floats = weights / weights.sum()
        self.title_on_subject: Floats = weights @ held[:, len(rows) :] / weights.sum()
        openings = self.by_article(np.flatnonzero(self.places < _LEAD))
        in_openings = (openings @ held[:, : len(rows)].T + held[:, len(rows) :].T) > 0
        self.about: Floats = in_openings @ weights / weights.sum()
        """The same for each article's title and opening."""
        held_anywhere = [np.bincount(self.owners, word, len(articles)) > 0 for word in held[:, : len(rows)]]
        self.anywhere: Floats = (np.array(held_anywhere).T | in_openings) @ weights / weights.sum()
        self.is_about: Bools = np.ones(len(articles), bool)
        terms = openings @ self.terms + self.in_titles
        self.openings = unit_vectors(terms, rarities_of(terms))
        self.is_core = self.is_about
        """The articles that open on most of the query."""
        if query is not None:
            # However alike its words, a strike in Santos is no part of the strike in Rotterdam.
            shares = self.about * (in_openings @ names >= _OF_THE_NAMES * names.sum())
            # Where no article has "Menezes", a part of "Jean Charles" is no sign of his story.
            least = 0.99 if (query.is_name & (query.weights == 0)).any() else _LEAST
            self.is_core = shares >= max(_MOST * shares.max(), least)
            self.is_about = _about_query(shares, self.is_core, self.openings)
        self.is_relevant: Bools = self.is_about[self.owners] | (self.on_subject >= _MOST)
        """Per row. An article on something else may still have a sentence on the query."""

    def by_article(self, rows: Ints) -> Sparse:
        """By article and row, 1 for each of these."""
        cells = np.ones(len(rows)), (self.owners[rows], rows)
        return csr_array(cells, shape=(len(self.articles), len(self.texts)))

    @cached_property
    def in_title(self) -> Floats:
        """Per row, its cosine with its article's title."""
        cosines: Floats = (self.vectors * self.title_vectors[self.owners]).sum(axis=1)
        return cosines

    @cached_property
    def is_lead(self) -> Bools:
        """Per row: the first of an article that tells what its title does, which no anecdote is."""
        in_title = self.in_title * (self.places < OPENING)
        best = np.zeros(len(self.articles))
        np.maximum.at(best, self.owners, in_title)
        telling = np.flatnonzero((in_title >= _OF_THE_TITLE * best[self.owners]) & (self.places < OPENING))
        firsts = telling[np.unique(self.owners[telling], return_index=True)[1]]
        is_lead: Bools = np.isin(np.arange(len(self.texts)), firsts[in_title[firsts] > 0])
        is_lead |= (self.places == 0) & (best[self.owners] == 0)
        return is_lead

    @cached_property
    def holders(self) -> Sparse:
        """By term and article, whether its title or a relevant row has it."""
        by_article = self.by_article(np.flatnonzero(self.is_relevant)) @ self.terms
        return csr_array((by_article + self.in_titles).T > 0)

    @cached_property
    def facts(self) -> Sparse:
        """Like `vectors`, but the terms that run through the whole story, such as its names, hardly weigh."""
        shares = (self.holders @ (1.0 * self.is_about) - 1).clip(0) / (self.is_about.sum() + _UNSEEN_ARTICLES)
        return unit_vectors(self.terms, self.rarities * (1 - shares) ** 2)

    def cosines(self, row: int) -> Floats:
        """With every row."""
        vectors = self.vectors
        own, cells = np.zeros(vectors.shape[1]), slice(*vectors.indptr[row : row + 2])
        own[vectors.indices[cells]] = vectors.data[cells]
        cosines: Floats = vectors @ own
        return cosines

    def statement(self, row: int) -> Statement:
        owner = self.owners[row]
        article, first = self.articles[owner], int(self.owners.searchsorted(owner))
        opening = [
            self.texts[other]
            for other in range(first, min(first + _LEAD, len(self.texts)))
            if other != row and self.owners[other] == owner and self.places[other] < _LEAD
        ]
        day = None if self.published[owner] == UNDATED else int(self.published[owner])
        setting = tuple(filter(None, [article.title, *opening]))
        return Statement(self.texts[row], day, setting, bool(self.places[row] < _LEAD), article.name)

    def _own_subject(self) -> tuple[Floats, Floats]:
        """The reader has chosen the articles, so each title counts as having all of it."""
        terms = self.terms
        openings = np.bincount(self.terms[np.flatnonzero(self.places < 2)].indices, minlength=terms.shape[1])
        commonest = np.argsort(-openings, kind="stable")[:_SUBJECT_TERMS]
        held = np.hstack([terms[:, commonest].toarray().T, np.ones((len(commonest), len(self.articles)))])
        return held, openings[commonest] + 1.0


def rarities_of(terms: Sparse) -> Floats:
    """Among these rows. The subject's own words, which all may have, still weigh a little."""
    holders = np.bincount(terms.indices, minlength=terms.shape[1]) + 1
    return rarity(terms.shape[0] + holders, holders, _UNSEEN_ROWS)


def unit_vectors(terms: Sparse, rarities: Floats) -> Sparse:
    weights = rarities[terms.indices] * np.sqrt(terms.data)
    rows = owners_of(terms.indptr)
    weights /= np.sqrt(np.bincount(rows, weights**2))[rows]
    return csr_array((weights, terms.indices, terms.indptr), shape=terms.shape)


def _spelt_out(query: Query, texts: Sequence[str]) -> Bools:
    """By word and text, whether it has the name that the word abbreviates: "Trans World Airlines"."""
    found = np.zeros((len(query.weights), len(texts)), bool)
    for own, asked in zip(found, query.question.words, strict=True):
        if re.fullmatch("[A-Z]{2,5}", asked.word):
            name = re.compile(
                r" (?:(?:of|and|for|the) ){0,2}".join(f"{initial}[a-z]+" for initial in asked.word)
            )
            own[:] = [name.search(text) is not None for text in texts]
    return found


def _as_plain_words(query: Query, texts: Sequence[str]) -> Bools:
    """By word and text, whether it has a word of a name only in lower case, and so in its plain sense."""
    words, found = query.question.words, np.zeros((len(query.weights), len(texts)), bool)
    for name in {asked.name for asked in words} - {None}:
        places = [at for at, asked in enumerate(words) if asked.name == name and asked.word.istitle()]
        phrase = " ".join(words[at].word for at in places)
        # A query may have capitals where the articles have none, as "Ferry Fire" does.
        if len(places) > 1 and sum((phrase in text) - (phrase.lower() in text) for text in texts) > 0:
            for at in places:
                word = words[at].word
                found[at] = [word not in text and word.lower() in text for text in texts]
    return found


def _about_query(shares: Floats, is_core: Bools, openings: Sparse) -> Bools:
    """Per article, given the share of the query in its opening. Not every ferry is in the ferry fire."""
    core, is_about = np.flatnonzero(is_core), is_core.copy()
    doubtful = np.flatnonzero(~is_about & (shares > 0) & is_core.any())
    cosines = openings[doubtful] @ openings[core[:: 1 + len(core) // _MOST_COMPARED]].T
    is_about[doubtful] = cosines.toarray().max(axis=1, initial=0) >= _AKIN * (
        1 - shares[doubtful] / max(shares.max(), _LEAST)
    )
    return is_about


def ordinal(day: str) -> int:
    """A date that gives only its month or year counts as none."""
    return date.fromisoformat(day[:10]).toordinal() if len(day) >= len("2025-01-31") else UNDATED


def _tied_sentences(
    article: Article, kinds: list[int], published: int
) -> Iterator[tuple[int, int, int, list[Tie]]]:
    """Each one's position, place among the prose, kind and days.

    An opening sentence that names no day is of the recent day that the opening names, else of the article's.
    """
    prose = [
        position
        for position, kind in enumerate(kinds)
        if kind < Kind.FRAGMENT and len(article.sentences[position]) <= _LONGEST_SENTENCE
    ]
    named = [_named_ties(article, position, published) for position in prose]
    in_lead = (tie for ties in named[:2] for tie in ties if tie.is_main and 0 <= tie.delay <= NEWS_DAYS)
    news = Tie(*next(in_lead, (published, 0))[:2])
    for place, (position, ties) in enumerate(zip(prose, named, strict=True)):
        is_news = place < OPENING and published != UNDATED and not any(tie.is_main for tie in ties)
        if is_news and (ties or not tells_of_a_time(article.sentences[position])):
            own = next((tie._replace(is_main=True) for tie in ties if tie.day == news.day), news)
            ties = [own, *(tie for tie in ties if tie.day != news.day)]
        if ties:
            yield position, place, kinds[position], ties


def _named_ties(article: Article, position: int, published: int) -> list[Tie]:
    """One for each day. A sentence that names days only in passing has no main one."""
    sentence, dates = article.sentences[position], article.dates.get(article.sentence_ids[position], ())
    ties = [_tie(sentence, named, article.lang, published) for named in dates]
    for place, (tie, later) in enumerate(pairwise(ties)):
        if later.delay > tie.delay >= 0 and _TOLD_OF.search(sentence, tie.start, later.start):
            ties[place] = tie._replace(role=Role.DATELINE)
    ties = [
        tie._replace(role=Role.LANDMARK) if tie.delay < 0 and _DECIDED.search(sentence, 0, tie.start) else tie
        for tie in ties
    ]
    choices = [
        (
            tie.delay < 0,
            role is Role.DATELINE,
            role is Role.REPORT or tie.delay > NEWS_DAYS,
            tie.start,
            tie.day,
        )
        for tie in ties
        if (role := tie.role) < Role.CLAUSE or (role is Role.CLAUSE and tie.delay <= NEWS_DAYS)
    ]
    main = min(choices)[-1] if choices else None
    return [tie._replace(is_main=tie.day == main) for tie in {t.day: t for t in reversed(ties)}.values()]


def _tie(sentence: str, named: SentenceDate, lang: str, published: int) -> Tie:
    day = ordinal(named.date)
    delay = published - day
    # "Will vote today" is still a plan. "Struck early on Saturday" is none, though filed on Friday.
    if delay == 0 and is_ahead(sentence, named, lang):
        delay = -1
    elif delay == -1 and lang == "en" and named.text.istitle() and named.text != "Tomorrow":
        delay += not is_ahead(sentence, named, lang)
    return Tie(day, delay, True, named.kind == WRITTEN, named.start, True, role_of(sentence, named, lang))
