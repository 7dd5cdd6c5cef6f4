"""The account of each ingest."""

from collections.abc import Iterable, Mapping

from graphsum.model.results import IngestProblem
from graphsum.store import schema
from graphsum.store.session import Session, now


def begin_ingest(session: Session) -> int:
    ingest_id = session.next_id(schema.ingests)
    session.insert(schema.ingests, [(ingest_id, now(), False, 0, 0, 0, 0, 0)])
    return ingest_id


def record_progress(
    session: Session, ingest_id: int, counts: Mapping[str, int], problems: Iterable[IngestProblem]
) -> None:
    session.run(
        """UPDATE ingests SET added = :added, updated = :updated, unchanged = :unchanged,
        skipped = :skipped, failed = :failed WHERE id = :id""",
        {**counts, "id": ingest_id},
    )
    rows = [(ingest_id, problem.outcome, problem.source, problem.row, problem.reason) for problem in problems]
    session.insert(schema.ingest_problems, rows)


def finish_ingest(session: Session, ingest_id: int) -> None:
    session.run("UPDATE ingests SET finished = 1 WHERE id = ?", [ingest_id])
