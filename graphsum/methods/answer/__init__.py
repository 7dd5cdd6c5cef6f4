"""Answering a question from a few articles: passages, then a ranked graph of their sentences, then picks."""

import re
from dataclasses import dataclass

import numpy as np

from graphsum.graph.crosslinks import CrossLinks
from graphsum.methods.answer.facts import Fact, find_fact
from graphsum.methods.answer.graph import AnswerGraph, rank_graph
from graphsum.methods.answer.passages import Passages
from graphsum.methods.answer.selection import select
from graphsum.methods.answer.silence import on_the_question
from graphsum.methods.answer.subjects import about_subject
from graphsum.methods.options import Budget
from graphsum.methods.selection import Selection
from graphsum.model.arrays import Floats, Ints
from graphsum.model.dates import instant
from graphsum.translation.dictionary import Dictionary

_OTHER_LANGUAGE = 0.6
# What follows a fact must have this much of the question, against the sentence with the fact.
_BESIDE_A_FACT = 0.95
_WHICH = re.compile(r"^\W*which\b|哪[个位家支国]", re.IGNORECASE)


class NoAnswerError(Exception):
    """Says why."""


@dataclass(frozen=True)
class Chosen:
    graph: AnswerGraph
    selection: Selection
    """In the graph's nodes, with a reason for each pick."""
    kind: str


def answer(passages: Passages, budget: Budget, lang: str, dictionary: Dictionary, *, is_sure: bool) -> Chosen:
    """For a reader of `lang`. With `is_sure`, the asker has named the articles that are on the question."""
    kind, relevance, fact = _aim(passages, is_sure)
    graph = rank_graph(passages, relevance)
    first = None if fact is None else int(graph.rows.searchsorted(fact.row))
    favour = np.where(graph.cluster.original.langs == lang, 1, _OTHER_LANGUAGE)
    twins = _twins(graph, lang, dictionary)
    favour[twins >= 0] = 0
    if first is not None and twins[first] >= 0:
        first = int(twins[first])
    picked = select(graph, passages.kinds[graph.rows], favour, budget, first)
    reasons = dict.fromkeys(picked.picks, "at its turn it added the most that the best passages agree on")
    if fact is not None:
        latest = ", from the latest of the reports that differ on it" if fact.is_revised else ""
        reasons[picked.picks[0]] = f"it has the {kind} that the question asks for{latest}"

    def place(node: int) -> tuple[object, ...]:
        return node != first, instant(passages.article_of(graph.rows[node]).date), node

    return Chosen(
        graph, Selection(picked.picks, picked.over_budget, sorted(picked.picks, key=place), reasons), kind
    )


def _aim(passages: Passages, is_sure: bool) -> tuple[str, Floats, Fact | None]:
    """The kind of answer, each sentence's relevance to it, and the fact that comes first."""
    question = passages.question
    if (about := about_subject(passages)) is not None:
        if not about.any():
            raise NoAnswerError(f"no sentence names {question.phrase}")
        return "subject", about, None
    articles = on_the_question(passages, is_sure=is_sure)
    if not articles.any():
        raise NoAnswerError("no passage has enough of what the question asks about")
    fact = find_fact(passages, articles) if question.kind and question.is_telling else None
    if fact is None:
        # "Which measures...?" may want no name, and in a named document the nearest passage is of use.
        is_open = question.kind in ("name", "place") and (is_sure or _WHICH.search(question.text))
        if question.kind and question.is_short and question.is_telling and not is_open:
            raise NoAnswerError(f"no passage on that gives such a {question.kind}")
        return "summary", passages.relevance(articles), None
    relevance = passages.relevance(fact.articles) * (
        passages.fits >= _BESIDE_A_FACT * passages.fits[fact.row]
    )
    if question.deed is not None:
        relevance *= passages.held[question.deed] > 0
    # Other articles only bear the fact out or confuse it, unless they came out with it.
    day = passages.article_of(fact.row).date or ""
    relevance *= np.array([(a.date or "")[:10] == day[:10] for a in passages.articles])[passages.owners]
    relevance[fact.outdated] = 0
    relevance[fact.row] = relevance.max() or 1
    return str(question.kind), relevance, fact


def _twins(graph: AnswerGraph, lang: str, dictionary: Dictionary) -> Ints:
    """For a node in another language, the one in the reader's that has its fact, or -1."""
    side = graph.cluster.original
    twins = np.full(graph.cluster.size, -1)
    if lang in side.langs and {"en", "zh"} <= set(side.langs.tolist()):
        links = CrossLinks(side.texts, side.langs.tolist(), dictionary)
        twins = np.where(side.langs == lang, -1, links.counterparts(links.edges))
    return twins
