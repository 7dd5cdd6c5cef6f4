"""Storing the scores of a run's summaries against references."""

from collections.abc import Mapping, Sequence

from graphsum.store import schema
from graphsum.store.session import Session, now


def member_topics(session: Session, run_id: int) -> Sequence[tuple[int, str]]:
    """The cluster and topic of each document of a run that has a topic."""
    return session.rows(
        """SELECT cluster, topic FROM cluster_members JOIN documents ON id = document_id
        WHERE run_id = ? AND topic IS NOT NULL""",
        [run_id],
    )


def add_evaluation(
    session: Session,
    run_id: int,
    signature: str,
    clustering_f: float | None,
    scores: Mapping[int, Mapping[str, tuple[float, float, float]]],
) -> int:
    """Store each summary's recall, precision and F, in place of an evaluation of this run signed alike."""
    session.run("DELETE FROM evaluations WHERE run_id = ? AND signature = ?", [run_id, signature])
    evaluation_id = session.next_id(schema.evaluations)
    session.insert(schema.evaluations, [(evaluation_id, run_id, signature, now(), clustering_f)])
    rows = [
        (evaluation_id, summary_id, metric, *score)
        for summary_id, metrics in scores.items()
        for metric, score in metrics.items()
    ]
    session.insert(schema.evaluation_scores, rows)
    return evaluation_id
