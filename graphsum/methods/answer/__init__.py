"""An answer from a few articles: the best sentence, what it needs, and then what adds most to it."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from graphsum.claims.accounts import Accounts
from graphsum.graph.crosslinks import link_languages
from graphsum.methods.answer.graph import AnswerGraph, rank_graph
from graphsum.methods.answer.selection import select
from graphsum.methods.answer.subjects import about_subject, said_by
from graphsum.methods.answer.updates import counts_something_else, lacks_toll, latest_report
from graphsum.methods.options import Budget, budget_of
from graphsum.methods.selection import Selection
from graphsum.model.answers import LEAST_CONFIDENCE, SURE_CONFIDENCE
from graphsum.model.arrays import Floats, Ints
from graphsum.model.dates import instant
from graphsum.retrieval.features import CAUSE
from graphsum.retrieval.passages import Passages
from graphsum.retrieval.ranker import Judge, Ranking, rank
from graphsum.text.prose import Kind
from graphsum.translation.dictionary import Dictionary

_OTHER_LANGUAGE = 0.6
# About the share of attributed sentences that have the right speaker.
_ATTRIBUTED = 0.9
# A short answer goes on with at most so many sentences, each at least this likely beside the best.
_RUNNERS_UP, _NEARLY = 2, 0.4
# In log-odds, how far behind the best a sentence that states a cause may be.
_REASON_BEHIND = 2.5
# The rest of the shortlist stands in the graph to support the picks, and is too slight to be picked.
_WITNESSES, _AS_WITNESS = 12, 0.05


class NoAnswerError(Exception):
    """Says why."""

    def __init__(self, reason: str, confidence: float = 0) -> None:
        super().__init__(reason)
        self.confidence = confidence


@dataclass(frozen=True)
class Chosen:
    graph: AnswerGraph
    selection: Selection
    """In the graph's nodes, with a reason for each pick."""
    kind: str
    confidence: float


@dataclass(frozen=True)
class _Plan:
    kind: str
    confidence: float
    relevance: Floats
    """Per row, to whatever may follow the opening."""
    opening: dict[int, str]
    """The rows that come first, in order, with the reason for each."""


def answer(
    passages: Passages,
    budget: Budget | None,
    lang: str,
    judge: Judge | None,
    *,
    is_sure: bool,
    keys: Collection[str] = (),
) -> Chosen:
    """For a reader of `lang`. With `is_sure`, the asker has named the articles that are on the question.

    Without a budget, an answer is as long as its question calls for. `keys` are those of the store's names
    for the entity that it asks about.
    """
    plan = _plan(passages, judge, keys, is_sure=is_sure, has_budget=budget is not None)
    relevance = plan.relevance.copy()
    relevance[list(plan.opening)] = relevance.max() or 1
    graph = rank_graph(passages, relevance)
    favour = np.where(graph.cluster.original.langs == lang, 1, _OTHER_LANGUAGE)
    twins = _twins(graph, lang, passages.dictionary)
    favour[twins >= 0] = 0
    opening = dict(
        zip(graph.rows.searchsorted(list(plan.opening)).tolist(), plan.opening.values(), strict=True)
    )
    if opening and twins[first := next(iter(opening))] >= 0:
        opening = {int(twins[first]): opening[first]}
    picked = select(graph, passages.kinds[graph.rows], favour, budget or budget_of({}), list(opening))
    usual = "at its turn it added the most that the best passages agree on"
    reasons = {node: opening.get(node, usual) for node in picked.picks}

    def place(node: int) -> tuple[object, ...]:
        return [*opening, node].index(node), instant(passages.article_of(graph.rows[node]).date), node

    selection = Selection(picked.picks, picked.over_budget, sorted(picked.picks, key=place), reasons)
    return Chosen(graph, selection, plan.kind, plan.confidence)


def _plan(
    passages: Passages, judge: Judge | None, keys: Collection[str], *, is_sure: bool, has_budget: bool
) -> _Plan:
    question = passages.question
    if not question.is_telling:
        return _Plan("summary", 1, passages.relevance(), {})
    if (said := said_by(passages, keys)) is not None:
        return _Plan("statements", _ATTRIBUTED, said, {})
    about = about_subject(passages, keys)
    if about is not None and not about.any():
        raise NoAnswerError(f"no sentence that was found names {question.phrase}")
    # A long, open question with room to answer it wants a summary, however it is put.
    is_broad = question.is_broad or (has_budget and not question.is_short and question.kind is None)
    ranking = rank(passages, judge if about is None else None, for_summary=is_broad or about is not None)
    has_words = passages.in_articles[passages.is_telling].any()
    if ranking.confidence < LEAST_CONFIDENCE and not (is_sure and has_words):
        raise NoAnswerError("no passage that was found is likely to answer it", ranking.confidence)
    if about is not None:
        return _Plan("subject", ranking.confidence, about, {})
    best, outdated = latest_report(passages, ranking)
    if passages.lacks_every_name(best) and not is_sure:
        raise NoAnswerError("the closest passage is about someone or something else")
    is_guess = ranking.confidence < SURE_CONFIDENCE and lacks_toll(passages, best)
    if (is_guess or counts_something_else(question, passages.texts[best])) and not is_sure:
        raise NoAnswerError("the closest passage gives no such figure")
    if is_broad or passages.is_talk(best):
        is_pointed = question.is_short and not passages.is_talk(best)
        opening = {best: "it is the nearest to the question"} if is_pointed else {}
        return _Plan("summary", ranking.confidence, passages.relevance(), opening)
    reason = f"it has the {question.kind} that the question asks for" if question.kind else "it answers best"
    if best != ranking.rows[0]:
        reason += ", from the latest of the reports that differ on it"
    is_one_value = question.kind in ("figure", "date")
    relevance = passages.relevance() if has_budget and not is_one_value else _runners_up(passages, ranking)
    if is_one_value and not has_budget:
        relevance = relevance.clip(max=_AS_WITNESS)
        relevance[best] = 1
    relevance[outdated] = 0
    opening = {best: reason} | _context(passages, ranking, best)
    return _Plan(question.kind or "summary", ranking.confidence, relevance, opening)


def _runners_up(passages: Passages, ranking: Ranking) -> Floats:
    odds = np.exp(ranking.scores[:_WITNESSES] - ranking.scores[0])
    is_close = (odds >= _NEARLY) & (np.arange(len(odds)) <= _RUNNERS_UP)
    relevance = np.zeros(passages.size)
    relevance[ranking.rows[:_WITNESSES]] = np.where(is_close, odds, odds * _AS_WITNESS)
    return relevance


def _context(passages: Passages, ranking: Ranking, row: int) -> dict[int, str]:
    """What the row refers to, and for "why" a reason from elsewhere, if the row itself gives none."""
    article, position, question = passages.article_of(row), int(passages.positions[row]), passages.question
    start, stop = row - position, row - position + len(article.sentences)
    rows = {}
    if question.kind == "reason" and not CAUSE.search(passages.texts[row]):
        following = [row + 1] if row + 1 < stop else []
        close = ranking.rows[ranking.scores >= ranking.scores[0] - _REASON_BEHIND].tolist()
        causes = [other for other in following + close if CAUSE.search(passages.texts[other])]
        for other in (causes + following)[:1]:
            rows[other] = (
                f"it {'follows' if other in following else 'is close to'} pick 1, and may give the reason"
            )
    before = np.flatnonzero(passages.kinds[start:row] < Kind.FRAGMENT)
    if passages.kinds[row] == Kind.LEANING and len(before):
        rows[start + int(before[-1])] = "pick 1 refers to it"
    return rows


def _twins(graph: AnswerGraph, lang: str, dictionary: Dictionary) -> Ints:
    """For a node in another language, the one in the reader's that has its fact, or -1."""
    side = graph.cluster.original
    twins = np.full(graph.cluster.size, -1)
    if lang in side.langs and {"en", "zh"} <= set(side.langs.tolist()):
        link_languages(graph.cluster, dictionary.glossary)
        accounts = Accounts(graph.cluster.reports, np.ones(graph.cluster.size, bool))
        for row in filter(accounts.is_shared, np.flatnonzero(side.langs != lang).tolist()):
            twins[row] = accounts.match(row).other
    return twins
