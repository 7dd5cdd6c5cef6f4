"""Items in, documents stored, and every item accounted for."""

from collections.abc import Iterable

from graphsum.model.documents import SplitDocument
from graphsum.model.results import IngestProblem, IngestReport
from graphsum.parallel.workers import Workers, batches
from graphsum.pipeline.ingest.sources import Incoming, Pair
from graphsum.pipeline.ingest.splitting import split_batch
from graphsum.pipeline.ingest.versions import VersionKeeper
from graphsum.pipeline.progress import Progress
from graphsum.readers import Record, Unparsed
from graphsum.store import ingests
from graphsum.store.database import Database

BATCH_CHARS = 1_000_000
POOL_FROM_BATCHES = 6
# What an item costs, in characters of plain text.
_ITEM_COST = 200
_PARSING_COST = 200_000
_ALIGNING_FACTOR = 100


def ingest(
    database: Database, items: Iterable[Incoming], on_conflict: str, workers: Workers, progress: Progress
) -> IngestReport:
    """Each batch is one transaction, so an interrupted ingest keeps whole documents and can be repeated."""
    counts = dict.fromkeys(("added", "updated", "unchanged", "skipped", "failed"), 0)
    problems: list[IngestProblem] = []
    # A large ingest goes at the pace of SQLite, so its helpers have time to count terms for `rank`.
    numbered = enumerate(batches(items, _cost, BATCH_CHARS))
    tasks = ((None, (batch, number >= POOL_FROM_BATCHES)) for number, batch in numbered)
    with database.connect(create=True) as session:
        with database.transaction(session):
            ingest_id = ingests.begin_ingest(session)
        keeper = VersionKeeper(session, on_conflict)
        progress("Ingesting", 0, None)
        for _, outcomes in workers.map(split_batch, tasks, pool_from=POOL_FROM_BATCHES):
            with database.transaction(session):
                verdicts = list(keeper.store([item for item in outcomes if isinstance(item, SplitDocument)]))
                found = [item for item in (*outcomes, *verdicts) if isinstance(item, IngestProblem)]
                for verdict in (*verdicts, *(problem.outcome for problem in found)):
                    if verdict in counts:
                        counts[str(verdict)] += 1
                ingests.record_progress(session, ingest_id, counts, found)
            problems += found
            progress("Ingesting", sum(counts.values()), None)
        with database.transaction(session):
            ingests.finish_ingest(session, ingest_id)
    return IngestReport(ingest_id, **counts, problems=tuple(problems))


def _cost(incoming: Incoming) -> int:
    match incoming[1]:
        case Record(text=text):
            return len(text) + _ITEM_COST
        case Unparsed(size=size):
            return size + _PARSING_COST
        case Pair(english=english):
            return len(english.text) * _ALIGNING_FACTOR
    return _ITEM_COST
