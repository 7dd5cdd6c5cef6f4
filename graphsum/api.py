"""`Store`: what the commands do, from Python.

Each method imports its own stages, so that a command loads only the libraries that it uses.
"""

import datetime
import os
from collections.abc import Callable, Iterable, Mapping, Sequence, Sized
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, Unpack

from graphsum.arguments import (
    CONFLICT_POLICIES,
    FilteredTranslateArguments,
    PathLike,
    RankArguments,
    ReadArguments,
    TranslateArguments,
    check_names,
    only,
    user_path,
)
from graphsum.errors import InputError, OptionError
from graphsum.filters import FilterArguments, Filters, as_names
from graphsum.options import RankOptions, check_choice, check_whole_number
from graphsum.parallel.workers import Workers
from graphsum.pipeline.progress import Progress, no_progress
from graphsum.results import Evaluation, IngestReport, Rows, Run, Summary, TranslationReport
from graphsum.store import runs as stored_runs
from graphsum.store.database import Database

if TYPE_CHECKING:
    import igraph
    import networkx

    from graphsum.pipeline.sources import Incoming
    from graphsum.results.exploring import Explanation, Hit
    from graphsum.results.upkeep import Removal


class Store:
    """A store of documents and runs, in one SQLite file. The first `ingest` or `add` makes the file.

    `path` defaults to `$GRAPHSUM_DB`, else `graphsum.db`; `":memory:"` gives a store that leaves no file.
    `wait` is how many seconds to wait for another writer. `progress(stage, done, total)` is called during
    long work. Warnings go to the `graphsum` logger.
    """

    def __init__(
        self, path: PathLike | None = None, *, wait: float = 30, progress: Progress | None = None
    ) -> None:
        if not wait >= 0:
            raise OptionError(f"--wait must be a number of seconds from 0 up; not {wait}")
        path = path or os.environ.get("GRAPHSUM_DB") or "graphsum.db"
        self._database = Database(None if path == ":memory:" else user_path(path), wait)
        self._progress = progress or no_progress

    @property
    def path(self) -> Path | None:
        return self._database.path

    def close(self) -> None:
        """Discard a `":memory:"` store. A store in a file holds nothing open between calls."""
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Store({str(self.path or ':memory:')!r})"

    def ingest(
        self,
        *paths: PathLike | Iterable[PathLike],
        folders_as_topics: bool = False,
        on_conflict: str = "report",
        jobs: int | None = None,
        scheduler: str | None = None,
        **reading: Unpack[ReadArguments],
    ) -> IngestReport:
        """Store files, folders, or `"-"` for standard input. Files and rows that fail are in the report."""
        from graphsum.pipeline.sources import from_paths
        from graphsum.readers import ReadOptions

        check_names(reading, ReadArguments)
        items = from_paths(
            _flattened(paths),
            ReadOptions(**reading),
            home=(self.path.parent if self.path else Path()).resolve(),
            exclude=self._database.files,
            folders_as_topics=folders_as_topics,
        )
        return self._ingest(items, on_conflict, Workers(jobs, scheduler))

    def add(
        self,
        records: Iterable[str | Mapping[str, Any]],
        *,
        on_conflict: str = "report",
        jobs: int | None = None,
        scheduler: str | None = None,
        **reading: Unpack[ReadArguments],
    ) -> IngestReport:
        """As `ingest`, for texts or records that are already in memory."""
        from graphsum.pipeline.sources import from_records
        from graphsum.readers import ReadOptions

        check_names(reading, ReadArguments)
        many = [records] if isinstance(records, str | Mapping) else records
        return self._ingest(from_records(many, ReadOptions(**reading)), on_conflict, Workers(jobs, scheduler))

    def translate(
        self,
        *,
        translator: str | None = None,
        include_supplied: bool = False,
        jobs: int | None = None,
        scheduler: str | None = None,
        **options: Unpack[FilteredTranslateArguments],
    ) -> TranslationReport:
        """Translate the English sentences that have neither a supplied translation nor one by this model."""
        from graphsum.pipeline.translate import translate
        from graphsum.translation import make_translator

        check_names(options, FilteredTranslateArguments)
        filters = Filters.of(**only(FilterArguments, options))
        model = make_translator(translator, **{"endpoint": None, **only(TranslateArguments, options)})
        # One process by default: a local model uses every core by itself, and a server sets its own pace.
        with Workers(1 if jobs is None else jobs, scheduler) as workers:
            return translate(self._database, model, include_supplied, filters, workers, self._progress)

    def rank(
        self,
        *,
        update: bool = False,
        jobs: int | None = None,
        scheduler: str | None = None,
        **options: Unpack[RankArguments],
    ) -> Run:
        """Cluster, link, score and select, and store all of it as one run."""
        from graphsum.pipeline import rank

        arguments = _rank_arguments(options)
        settled = None if update else RankOptions.of(**arguments)
        with Workers(jobs, scheduler) as workers, self._database.writing() as session:
            if settled is None:
                return rank.update(session, arguments, workers, self._progress)
            return rank.rank(session, settled, workers, self._progress)

    def show(
        self,
        *,
        run: int | None = None,
        document: str | None = None,
        cluster: int | None = None,
        top: int | None = None,
        new: bool = False,
        **filters: Unpack[FilterArguments],
    ) -> list[Summary]:
        """A run's summaries, the largest cluster first."""
        from graphsum.store import summaries
        from graphsum.store.filtering import filtered_documents

        check_whole_number("top", top)
        check_whole_number("cluster", cluster, 0)
        narrowing = _filters(filters)
        with self._database.reading() as session:
            run_id = stored_runs.find_run(session, run).id
            documents = filtered_documents(session, narrowing, run_id) if narrowing else None
            if document is not None:
                named = {summaries.document_in_run(session, run_id, document)}
                documents = named if documents is None else named & documents
            if cluster is not None:
                summaries.check_cluster(session, run_id, cluster)
            found = summaries.read_summaries(
                session, run_id, cluster=cluster, documents=documents, top=top, new=new
            )
            return [summary for _, summary in found]

    def evaluate(
        self,
        *references: PathLike | Iterable[PathLike],
        run: int | None = None,
        against: int | None = None,
        stem: bool = True,
        limit: int | None = None,
        unit: str = "word",
    ) -> Evaluation:
        """ROUGE of a run, and its clustering F where documents have topics. `against` adds a paired test.

        Without references there is only the clustering F.
        """
        from graphsum.evaluation.references import read_references
        from graphsum.evaluation.rouge import RougeSettings
        from graphsum.pipeline.evaluate import evaluate

        settings = RougeSettings(stem, limit, unit)  # type: ignore[arg-type]
        found = read_references(user_path(path) for path in _flattened(references))
        return evaluate(self._database, found, settings, run, against, self._progress)

    def sql(self, query: str, parameters: Sequence[Any] | Mapping[str, Any] = ()) -> Rows:
        """Run one read-only statement."""
        from graphsum.store.querying import run_query

        with self._database.reading() as session:
            return run_query(session, query, parameters)

    def runs(self) -> list[Run]:
        with self._database.reading() as session:
            return stored_runs.all_runs(session)

    def explain(self, sentence: int | str, *, run: int | None = None) -> "Explanation":
        """Where a sentence's score comes from, and why it was picked or passed over."""
        from graphsum.pipeline.explain import explain

        with self._database.reading() as session:
            return explain(session, stored_runs.find_run(session, run), sentence)

    def search(
        self, text: str, *, run: int | None = None, limit: int = 20, **filters: Unpack[FilterArguments]
    ) -> "list[Hit]":
        """Sentences that hold the words of the text, in either language, by match and salience."""
        from graphsum.store.searching import search

        check_whole_number("limit", limit)
        with self._database.reading() as session:
            return search(session, text, run, _filters(filters), limit)

    def report(
        self,
        path: PathLike,
        *,
        run: int | None = None,
        top: int | None = None,
        **filters: Unpack[FilterArguments],
    ) -> None:
        """Write a run as one self-contained web page, with its `top` largest stories."""
        from graphsum.pipeline.report import write_report

        check_whole_number("top", top)
        with self._database.reading() as session:
            found = stored_runs.find_run(session, run)
            write_report(session, found, self._output_path(path), top, _filters(filters))

    def export(
        self,
        path: PathLike,
        *,
        run: int | None = None,
        cluster: int | None = None,
        top: int | None = None,
        format: str | None = None,
    ) -> None:
        """Write a cluster's graph, or a run's summaries, in the format that the file's extension names."""
        from graphsum.pipeline.export import export

        check_whole_number("top", top)
        check_whole_number("cluster", cluster, 0)
        with self._database.reading() as session:
            export(session, stored_runs.find_run(session, run), self._output_path(path), cluster, top, format)

    def to_networkx(self, cluster: int, *, run: int | None = None) -> "networkx.Graph[int]":
        """A cluster's sentences and the edges that the run ranked. Nodes are sentence ids."""
        from graphsum.pipeline.export import as_networkx

        check_whole_number("cluster", cluster, 0)
        with self._database.reading() as session:
            return as_networkx(session, stored_runs.find_run(session, run), cluster)

    def to_igraph(self, cluster: int, *, run: int | None = None) -> "igraph.Graph":
        """As `to_networkx`, with the sentence ids in the vertex attribute `sentence_id`."""
        from graphsum.pipeline.export import as_igraph

        check_whole_number("cluster", cluster, 0)
        with self._database.reading() as session:
            return as_igraph(session, stored_runs.find_run(session, run), cluster)

    def remove(
        self,
        *,
        run: int | Sequence[int] | None = None,
        document: str | Sequence[str] | None = None,
        source: PathLike | Sequence[PathLike] | None = None,
        since: str | datetime.date | None = None,
        until: str | datetime.date | None = None,
        vacuum: bool = False,
        confirm: "Callable[[Removal], bool] | None" = None,
    ) -> "Removal":
        """Delete runs, or documents with the runs that ranked them. `confirm` sees what would go first."""
        from graphsum.store.removing import Target, remove

        # Taken as not given, an empty choice would leave the others to remove more than was meant.
        for name, choice in {"run": run, "document": document, "source": source}.items():
            if isinstance(choice, Sized) and not len(choice):
                raise OptionError(f"--{name} is empty")
        target = Target(
            runs=(run,) if isinstance(run, int) else tuple(run or ()),
            names=as_names(document),
            sources=tuple(os.fspath(path) for path in _flattened([source or ()])),
            dates=Filters.of(since, until),
        )
        return remove(self._database, target, vacuum, confirm)

    def check(self) -> list[str]:
        """What is wrong with the store, a line each: nothing, if it is sound."""
        from graphsum.store.checking import check

        return check(self._database)

    def _output_path(self, path: PathLike) -> Path:
        output = user_path(path)
        if output.resolve() in self._database.files:
            raise OptionError(f"{path} is the store itself; name another file to write")
        return output

    def _ingest(self, items: "Iterable[Incoming]", on_conflict: str, workers: Workers) -> IngestReport:
        from graphsum.pipeline.ingest import ingest

        check_choice("on_conflict", on_conflict, CONFLICT_POLICIES)
        with workers:
            return ingest(self._database, items, on_conflict, workers, self._progress)


def _rank_arguments(options: Mapping[str, Any]) -> dict[str, Any]:
    """The same, with the user dictionary's content in place of its path."""
    check_names(options, RankArguments)
    arguments = dict(options)
    if (path := arguments.pop("user_dict", None)) is not None:
        from graphsum.readers.source import decode

        try:
            arguments["dictionary"] = "\n".join(decode(user_path(path).read_bytes(), None).splitlines())
        except OSError as error:
            raise InputError(f"cannot read the user dictionary {path}: {error.strerror}") from error
    return arguments


def _filters(arguments: FilterArguments) -> Filters:
    check_names(arguments, FilterArguments)
    return Filters.of(**arguments)


def _flattened(paths: Iterable[PathLike | Iterable[PathLike]]) -> list[PathLike]:
    return [path for group in paths for path in ([group] if isinstance(group, str | os.PathLike) else group)]
