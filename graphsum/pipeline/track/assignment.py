"""One round of placing: read some documents, fetch their candidates, group them and write the result."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import numpy as np

from graphsum.clustering.events import Known, Placed, place, shortlist
from graphsum.clustering.linkage import Grouping
from graphsum.clustering.stories import NEARBY_DAYS, UNDATED_DAYS, VOLUMES
from graphsum.entities.leads import lead_names
from graphsum.model.arrays import Floats
from graphsum.parallel.workers import Workers, batches
from graphsum.pipeline.track.stable_ids import StableIds
from graphsum.pipeline.track.vectors import DocumentVectors
from graphsum.store import events
from graphsum.store import placements as stored
from graphsum.store.placements import Placement, Unplaced
from graphsum.store.session import Session
from graphsum.text.openings import Opening, pack_openings
from graphsum.translation.openings import pack_bilingual_openings

_BATCH_DOCUMENTS = 1000
_POOL_FROM_BATCHES = 6
_INDEXED_TERMS, _SOUGHT_TERMS = 14, 28
_NONE = 0
"""The event and story of a document that has none yet."""


def read_documents(
    session: Session, documents: Sequence[Unplaced], glossary: str | None, workers: Workers
) -> list[Placement]:
    """Without a glossary, even an empty one, each is read in its own language alone."""

    def tasks() -> Iterator[tuple[list[tuple[Unplaced, str]], tuple[list[Opening], str | None]]]:
        for batch in batches(documents, lambda _: 1, _BATCH_DOCUMENTS):
            openings = stored.read_openings(session, [document.id for document in batch])
            yield (
                [(d, opening.lang) for d, opening in zip(batch, openings, strict=True)],
                (openings, glossary),
            )

    return [
        Placement(document.id, _NONE, _NONE, False, False, document.day, lang, b"", *openings)
        for batch, packed in workers.map(pack, tasks(), pool_from=_POOL_FROM_BATCHES)
        for (document, lang), openings in zip(batch, packed, strict=True)
    ]


def pack(task: tuple[Sequence[Opening], str | None]) -> list[tuple[bytes, bytes]]:
    openings, glossary = task
    bilingual = [b""] * len(openings) if glossary is None else pack_bilingual_openings(openings, glossary)
    return list(zip(pack_openings(openings, lead_names(openings)), bilingual, strict=True))


def place_documents(session: Session, new: Sequence[Placement], stable_ids: StableIds) -> None:
    new = _with_kept_groups(session, new, stable_ids)
    stored.count_terms(session, new)
    weighed = DocumentVectors.of(session, new)
    candidates = stored.placements_of(session, _candidates(session, weighed))
    event_ids = {p.event_id for p in (*candidates, *new)} - {_NONE}
    comparable = [*new, *stored.sample_events(session, event_ids)]
    story_ids = {p.story_id for p in comparable} - {_NONE}
    rows = [*comparable, *stored.sample_stories(session, story_ids, but=event_ids)]
    new = [p._replace(index_terms=terms) for p, terms in zip(new, _index_terms(weighed), strict=True)]
    if len(rows) > len(new):
        weighed = DocumentVectors.of(session, rows)

    known = Known(
        _grouping([p.event_id for p in rows], [p.is_held for p in rows]),
        _grouping([p.story_id for p in rows], [p.story_is_corrected for p in rows]),
        is_new=np.arange(len(rows)) < len(new),
        comparable=len(comparable),
    )
    placed = place(
        weighed.vectors, weighed.days, known, weighed.articles(rows, volumes_of(session, rows, new))
    )
    event_of, story_of = _write_groups(session, rows, placed, stable_ids)
    fit = weighed.fits(placed.events)
    settled = [p._replace(event_id=event_id) for p, event_id in zip(new, event_of, strict=False)]
    stored.add_placements(session, settled, fit[: len(new)])
    grown = set(event_of[: len(new)])
    stable_ids.touch(grown, story_of[: len(new)])
    stored.set_fits(
        session, [(fit[i], rows[i].document_id) for i in range(len(new), len(rows)) if event_of[i] in grown]
    )


def volumes_of(session: Session, rows: Sequence[Placement], unstored: Sequence[Placement]) -> Floats:
    counts = Counter(p.day for p in unstored)
    own = {p.day for p in rows}
    nearby = {day: range(day - NEARBY_DAYS, day + NEARBY_DAYS + 1) for day in own if day}
    days = list(set().union(*nearby.values()))
    counts.update(dict(zip(days, stored.day_counts(session, days, VOLUMES[1]), strict=True)))
    volumes: dict[int | None, float] = {day: max(counts[d] for d in near) for day, near in nearby.items()}
    if None in own:
        (undated,) = stored.day_counts(session, [None], VOLUMES[1] * UNDATED_DAYS)
        volumes[None] = (counts[None] + undated) / UNDATED_DAYS
    return np.array([volumes[p.day] for p in rows], float)


def _with_kept_groups(session: Session, new: Sequence[Placement], stable_ids: StableIds) -> list[Placement]:
    kept = {p.document_id: stay for p in new if (stay := stable_ids.staying_event(p.document_id))}
    stories = events.stories_of(session, {event_id for event_id, _ in kept.values()})

    def with_groups(p: Placement) -> Placement:
        event_id, is_held = kept[p.document_id]
        story_id, is_corrected = stories[event_id]
        return p._replace(
            event_id=event_id, story_id=story_id, is_held=is_held, story_is_corrected=is_corrected
        )

    return [with_groups(p) if p.document_id in kept else p for p in new]


def _candidates(session: Session, new: DocumentVectors) -> list[int]:
    rows, terms, weights = new.keys(_SOUGHT_TERMS, sought=True)
    asked, found, days = stored.nearest_holders(session, terms, new.days[rows])
    ids: list[int] = shortlist(
        rows[asked], found, weights[asked], np.abs(new.days[rows[asked]] - days)
    ).tolist()
    return ids


def _index_terms(new: DocumentVectors) -> list[bytes]:
    rows, terms, _ = new.keys(_INDEXED_TERMS)
    cells = np.unique(rows.astype(np.int64) << 32 | terms)
    terms = (cells & 0xFFFFFFFF).astype("<u4")
    bounds = np.searchsorted(cells >> 32, np.arange(len(new.days) + 1)).tolist()
    return [terms[start:stop].tobytes() for start, stop in pairwise(bounds)]


def _grouping(ids: Sequence[int], is_corrected: Sequence[bool]) -> Grouping:
    """Older groups have lower labels, and each document without one a label of its own."""
    labels = np.array(ids)
    labels = np.where(labels == _NONE, labels.max() + 1 + np.arange(len(labels)), labels)
    return Grouping(labels, np.array(is_corrected, bool))


def _write_groups(
    session: Session, rows: Sequence[Placement], placed: Placed, stable_ids: StableIds
) -> tuple[list[int], list[int]]:
    """Merge the groups that have met, and make the new ones. Gives each row's event and story."""
    event_labels, story_labels = placed.events.tolist(), placed.stories.tolist()
    anchors = placed.anchors.tolist()
    story_ids = _merge(session, "stories", [(story_labels[i], rows[i].story_id) for i in anchors])
    fresh = [label for label in dict.fromkeys(story_labels) if label not in story_ids]
    story_ids |= zip(fresh, events.add_stories(session, len(fresh)), strict=True)
    story_of = [story_ids[label] for label in story_labels]

    event_ids = _merge(session, "events", zip(event_labels, (p.event_id for p in rows), strict=True))
    fresh = [label for label in dict.fromkeys(event_labels) if label not in event_ids]
    made = events.add_events(session, [story_of[anchors[label]] for label in fresh])
    event_ids |= zip(fresh, made, strict=True)
    event_of = [event_ids[label] for label in event_labels]

    moves = set()
    for p, event_id, story_id in zip(rows, event_of, story_of, strict=True):
        if p.event_id != _NONE and (p.event_id, p.story_id) != (event_id, story_id):
            stable_ids.note_move(p.document_id, p.event_id, p.story_id)
            stable_ids.note_heir(p.event_id, event_id, story_id)
            moves.add((event_id, story_id))
    events.move_events(session, sorted(moves))
    return event_of, story_of


def _merge(session: Session, level: events.Level, members: Iterable[tuple[int, int]]) -> dict[int, int]:
    """Of the groups that share a label, the oldest takes what the others hold. Gives its id."""
    ids = defaultdict(set)
    for label, id_ in members:
        if id_ != _NONE:
            ids[label].add(id_)
    oldest = {label: min(met) for label, met in ids.items()}
    moves = [(id_, oldest[label]) for label, met in ids.items() for id_ in met if id_ != oldest[label]]
    events.pour(session, level, moves)
    return oldest
