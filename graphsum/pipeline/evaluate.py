"""Scores a run's summaries against references, and compares two runs."""

import logging
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import astuple, dataclass

from graphsum.evaluation.clustering import clustering_f
from graphsum.evaluation.references import References
from graphsum.evaluation.rouge import METRICS, RougeSettings, Score, rouge
from graphsum.evaluation.significance import estimate, paired_difference
from graphsum.model.digests import digest
from graphsum.model.errors import InputError
from graphsum.model.messages import counted
from graphsum.model.results import Comparison, Evaluation, RougeScore, Summary
from graphsum.pipeline.progress import Progress
from graphsum.store import evaluations
from graphsum.store.database import Database
from graphsum.store.runs import find_run
from graphsum.store.session import Session
from graphsum.store.summaries import read_summaries
from graphsum.text.languages.detection import detect_language

log = logging.getLogger("graphsum")

_MEASURES = ("recall", "precision", "f")


@dataclass(frozen=True)
class _Item:
    summary_id: int
    references: list[list[str]]
    scores: dict[str, Score]


def evaluate(
    database: Database,
    references: References,
    settings: RougeSettings,
    run_id: int | None,
    against: int | None,
    progress: Progress,
) -> Evaluation:
    with database.reading() as session:
        run = find_run(session, run_id)
        items, unscored = _score_run(session, run.id, references, settings, progress)
        others: dict[Hashable, _Item] = {}
        if against is not None:
            others, _ = _score_run(session, find_run(session, against).id, references, settings, progress)
        labelled = evaluations.member_topics(session, run.id)
    if not references and not labelled:
        raise InputError(
            "there are no references in what was named, and no topics to score the clusters by; name a JSON "
            "Lines file with 'references' or 'references_zh', or DUC abstract files or their folder"
        )
    shared = [] if against is None else _shared(items, others, f"runs {run.id} and {against}")
    agreement = clustering_f([row[1] for row in labelled], [row[0] for row in labelled]) if labelled else None
    signature = (
        f"{settings.signature()}|references:{digest(sorted(item.references for item in items.values()))[:8]}"
    )
    evaluation_id = None
    if database.is_writable:
        with database.writing() as session:
            scores = {
                item.summary_id: {m: astuple(s) for m, s in item.scores.items()} for item in items.values()
            }
            evaluation_id = evaluations.add_evaluation(session, run.id, signature, agreement, scores)
    return Evaluation(
        id=evaluation_id,
        run=run.id,
        signature=signature,
        summaries=len(items),
        without_references=unscored,
        scores={metric: _estimates(list(items.values()), metric) for metric in METRICS if items},
        clustering_f=agreement,
        against=against,
        comparisons={
            metric: _compare([items[key] for key in shared], [others[key] for key in shared], metric)
            for metric in (METRICS if shared else ())
        },
    )


def _shared(items: Mapping[Hashable, _Item], others: Mapping[Hashable, _Item], runs: str) -> list[Hashable]:
    """What both runs summarise in the same language, and so against the same references."""
    if not items:
        raise InputError("--against compares ROUGE scores, so it needs references")
    shared = [
        key for key, item in items.items() if key in others and item.references == others[key].references
    ]
    if not shared:
        raise InputError(f"{runs} have no summaries with the same references, so they cannot be compared")
    if len(shared) < max(len(items), len(others)):
        pairs = counted(len(shared), "summary", "summaries")
        log.warning("%s are compared on only the %s that both have", runs, pairs)
    return shared


def _score_run(
    session: Session, run_id: int, references: References, settings: RougeSettings, progress: Progress
) -> tuple[dict[Hashable, _Item], int]:
    """The scores by what is summarised, and how many summaries have no reference."""
    summaries = list(read_summaries(session, run_id))
    topics = _main_topics(evaluations.member_topics(session, run_id))
    items: dict[Hashable, _Item] = {}
    for done, (summary_id, summary) in enumerate(summaries, 1):
        subject, texts = _references_for(summary, topics.get(summary.cluster), references, settings.limit)
        if texts:
            in_pick_order = [s.text for s in sorted(summary.sentences, key=lambda sentence: sentence.pick)]
            items[subject] = _Item(summary_id, texts, rouge(in_pick_order, texts, settings))
        progress("Scoring", done, len(summaries))
    if references and not items:
        raise InputError(
            f"no summary of run {run_id} has a reference: a document's needs its `id`, "
            "a cluster's its `topic`, with `references`, or `references_zh` for Chinese"
        )
    return items, len(summaries) - len(items)


def _references_for(
    summary: Summary, topic: str | None, references: References, size: int | None
) -> tuple[Hashable, list[list[str]]]:
    lang = "zh" if summary.sentences[0].original is not None else detect_language(summary.text)
    if summary.document is None and topic is not None and (texts := references.for_topic(topic, lang, size)):
        return ("topic", topic), texts
    if summary.document is None and summary.cluster_size > 1:
        return None, []
    # The summary of a cluster of one is that document's too.
    name = summary.sentences[0].document
    return ("document", name), references.for_document(name, lang)


def _main_topics(labelled: Sequence[tuple[int, str]]) -> Mapping[int, str]:
    """A cluster stands for its most frequent topic, unless another such cluster holds more of that topic."""
    counts: dict[int, Counter[str]] = defaultdict(Counter)
    for cluster, topic in sorted(labelled):
        counts[cluster][topic] += 1
    leading = [(cluster, *topics.most_common(1)[0]) for cluster, topics in counts.items()]
    best: dict[str, int] = {}
    for cluster, topic, _ in sorted(leading, key=lambda entry: -entry[2]):
        best.setdefault(topic, cluster)
    return {cluster: topic for topic, cluster in best.items()}


def _values(items: Sequence[_Item], metric: str, measure: str) -> list[float]:
    return [getattr(item.scores[metric], measure) for item in items]


def _estimates(items: Sequence[_Item], metric: str) -> RougeScore:
    return RougeScore(*(estimate(_values(items, metric, measure)) for measure in _MEASURES))


def _compare(items: Sequence[_Item], others: Sequence[_Item], metric: str) -> Comparison:
    pairs = ((_values(items, metric, measure), _values(others, metric, measure)) for measure in _MEASURES)
    return Comparison(*(paired_difference(*pair) for pair in pairs))
