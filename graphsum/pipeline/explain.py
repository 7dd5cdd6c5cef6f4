"""Explaining one sentence. The score and the pick are the stored ones; a replay says how they came about."""

import logging
import re
from collections.abc import Mapping

import numpy as np

from graphsum.errors import OptionError
from graphsum.pipeline.replay import Replay, StoredCluster, replay
from graphsum.ranking.scores import settle_ties
from graphsum.ranking.support import PARTS, part_of, received, split_score
from graphsum.results import Run
from graphsum.results.exploring import Explanation, Support, Supporter
from graphsum.store.exploring import (
    Located,
    Scored,
    cluster_picks,
    cluster_scores,
    locate,
    sentence_at,
    translator_of,
)
from graphsum.store.session import Session
from graphsum.store.summaries import document_in_run

log = logging.getLogger("graphsum")

SUPPORTERS = 5

_REFERENCE = re.compile(r"(?:#?|(?P<document>.+):)(?P<number>[0-9]{1,18})", re.DOTALL)
_SCORE_TOLERANCE = 1e-6


def explain(session: Session, run: Run, sentence: int | str) -> Explanation:
    located = locate(session, run.id, _sentence_id(session, run, sentence))
    stored = StoredCluster(session, run.id, located.cluster)
    scores = cluster_scores(session, run.id, located.cluster)
    picks = cluster_picks(session, run.id, located.cluster)
    place = _scored_place(stored, located, scores)
    row = place % stored.size
    score, rank = scores[stored.ids[place]]

    support, reason = None, None
    supporters: tuple[Supporter, ...] = ()
    again = replay(session, run, stored)
    if again is None or not _scores_agree(stored, again, scores):
        _warn_of_change(run, "scores", "split the stored score")
    else:
        support, supporters = _support(stored, again, place, score)
        if {stored.ids[stored.size + picked]: pick for picked, pick in again.picks.items()} == picks:
            reason = again.reasons.get(row)
        else:
            _warn_of_change(run, "picks from", "give the reason")

    document, position = stored.rows[row]
    has_translation = stored.ids[row] != stored.ids[stored.size + row]
    return Explanation(
        run=run.id,
        cluster=located.cluster,
        id=stored.ids[place],
        document=document.name,
        position=position,
        lang=document.lang if place == row else "zh",
        text=stored.texts[place],
        original=None if place == row else stored.texts[row],
        translation=stored.texts[stored.size + row] if place == row and has_translation else None,
        translator=translator_of(session, stored.ids[stored.size + row]),
        score=score,
        rank=rank,
        pick=picks.get(stored.ids[stored.size + row]),
        reason=reason,
        support=support,
        supporters=supporters,
    )


def _sentence_id(session: Session, run: Run, sentence: int | str) -> int:
    found = _REFERENCE.fullmatch(str(sentence))
    if found is None:
        raise OptionError(f"name a sentence by its id, like 17, or as DOCUMENT:POSITION; not {sentence!r}")
    if found["document"] is None:
        return int(found["number"])
    return sentence_at(session, document_in_run(session, run.id, found["document"]), int(found["number"]))


def _scored_place(stored: StoredCluster, located: Located, scores: Mapping[int, Scored]) -> int:
    """In the language that was asked for if the run scored it, else in the other."""
    row = [document.id for document, _ in stored.rows].index(located.document_id) + located.position
    original, translation = stored.ids[row], stored.ids[stored.size + row]
    wants_translation = located.is_translation or original not in scores
    return (
        stored.size + row if wants_translation and translation != original and translation in scores else row
    )


def _scores_agree(stored: StoredCluster, again: Replay, scores: Mapping[int, Scored]) -> bool:
    # Backwards, so that a sentence that stands for its own translation keeps its original's score.
    replayed = dict(zip(reversed(stored.ids), again.stored_scores()[::-1].tolist(), strict=True))
    pairs = np.array([(replayed[id_], scored.score) for id_, scored in scores.items()])
    return np.allclose(pairs[:, 0], pairs[:, 1], rtol=_SCORE_TOLERANCE, atol=1e-12)


def _support(
    stored: StoredCluster, again: Replay, place: int, score: float
) -> tuple[Support, tuple[Supporter, ...]]:
    if again.scores.convergence and not again.scores.convergence.converged:
        log.warning("the scores of cluster %d did not converge, so the split is approximate", stored.number)
    base, amounts = split_score(
        score, received(again.cluster, again.scores.flows, place) / again.totals[place]
    )
    parts, supporters = dict.fromkeys(PARTS, 0.0), []
    for giver in np.argsort(-settle_ties(amounts), kind="stable")[: np.count_nonzero(amounts)].tolist():
        part, amount = part_of(again.cluster, giver, place), float(amounts[giver])
        parts[part] += amount
        document, position = stored.rows[giver % stored.size]
        supporters.append(
            Supporter(stored.ids[giver], document.name, position, stored.texts[giver], part, amount)
        )
    return Support(base, **parts), tuple(supporters[:SUPPORTERS])


def _warn_of_change(run: Run, does: str, cannot: str) -> None:
    log.warning(
        "this version of graphsum %s the cluster otherwise than run %d did, so it cannot %s; "
        "`graphsum rank` makes a run that it can explain",
        *(does, run.id, cannot),
    )
