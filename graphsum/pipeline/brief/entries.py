"""From the stories that have new documents to a brief's entries, a batch of stories at a time."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from graphsum.claims.features import Statement
from graphsum.claims.novelty import is_retold
from graphsum.graph.batch import analyse
from graphsum.methods.brief import StoryNews, ToldStory, Worth, tell_story
from graphsum.methods.brief.leads import Standing
from graphsum.methods.options import RankOptions
from graphsum.model.briefs import BACKGROUND, NEW, REPEAT, UPDATE, Entry
from graphsum.model.documents import Article
from graphsum.parallel.workers import Progress, Workers, batches
from graphsum.pipeline.brief.ranking import RankedStory, rank_stories
from graphsum.pipeline.brief.untold import Untold, as_told, untold_sentences
from graphsum.store.candidates import candidates_of
from graphsum.store.documents import citable_articles
from graphsum.store.events import Member
from graphsum.store.session import Session
from graphsum.text.openings import Openings
from graphsum.text.weights import TermWeights
from graphsum.text.words import Segmenter

_WEIGHING_ARTICLES, _REMEMBERED = 500, 100
_BATCH_ARTICLES, _POOL_FROM_BATCHES = 400, 3
_IN_PASSING = 10.0
"""In log-odds."""
_UNSEEN_TERMS, _UNSEEN_SHARE = 10, 0.4
"""An opening with so many terms that the story has not had is no repeat."""


@dataclass(frozen=True)
class _Task:
    options: RankOptions
    weights: TermWeights
    stories: Sequence[tuple[Sequence[Article], StoryNews]]


def write_entries(
    session: Session,
    stories: Mapping[int, list[Member]],
    new: set[int],
    versions: Mapping[int, int],
    options: RankOptions,
    top: int,
    workers: Workers,
    progress: Progress,
    series_id: int | None,
    left_out: Untold | None,
) -> list[Entry]:
    """One for each story, the most important first; past `top`, without their sentences.

    An alert has sentences `left_out`, and tells even what is doubtful.
    """
    ranked = rank_stories(
        session, [m.id for own in stories.values() for m in own if m.id in new], options.lang
    )
    weights = _weights(session, [member.id for members in stories.values() for member in members])
    known = {member.id for members in stories.values() for member in members} - new | {*versions.values()}
    untold = untold_sentences(session, series_id, known) if series_id else {}
    found: dict[int, ToldStory | None] = {}

    def task_of(batch: list[RankedStory], in_full: bool) -> _Task:
        members = {member.id: member for story in batch for member in stories[story.id]}
        members |= {versions[id_]: members[id_] for id_ in members.keys() & versions.keys()}
        articles, own = defaultdict(list), []
        for article in citable_articles(session, members):
            articles[members[article.id].story].append(as_told(as_told(article, untold), left_out or {}))
        for story in batch:
            places = {article.id: place for place, article in enumerate(articles[story.id])}
            news = StoryNews(
                story.id,
                [members[id_].event if members[id_].id == id_ else None for id_ in places],
                {places[id_]: standing for id_, standing in _standings(story, left_out or {}).items()},
                {place: places[versions[id_]] for id_, place in places.items() if id_ in versions},
                in_full,
            )
            own.append((articles[story.id], news))
        return _Task(options, weights, own)

    def read(chosen: Iterable[RankedStory], in_full: bool) -> None:
        groups = batches(chosen, lambda story: len(stories[story.id]), _BATCH_ARTICLES)
        tasks = ((batch, task_of(batch, in_full)) for batch in groups)
        for batch, told in workers.map(_tell, tasks, pool_from=_POOL_FROM_BATCHES):
            found.update(zip((story.id for story in batch), told, strict=True))
            progress("Finding what is new", len(found), len(stories))

    # Only the stories that are shown are told. One that turns out to have no news makes room for the next.
    waiting, shown = (story for story in ranked if not story.is_routine), list[ToldStory]()
    while chosen := list(islice(waiting, top - sum(each.worth == Worth.NEWS for each in shown))):
        read(chosen, True)
        shown = list(_each_fact_once(filter(None, found.values())))
    shown = sorted(shown, key=lambda each: each.worth)[:top]
    if shown and left_out is None:
        least = Worth.DOUBTFUL if shown[0].worth >= Worth.DOUBTFUL else Worth.DETAIL
        shown = [each for each in shown if each.worth <= least]
    for story in ranked:
        is_open = story.id not in found and versions.keys().isdisjoint(story.standings)
        had = [member.id for member in stories[story.id] if member.id not in new]
        if is_open and (entry := _at_a_glance(session, story, had)):
            found[story.id] = ToldStory(entry, ())
    read([story for story in ranked if story.id not in found], False)
    progress("Finding what is new", len(stories), len(stories))
    told = {each.entry.story: each.entry for each in shown}
    listed = [
        each.entry._replace(told=(), is_routine=story.is_routine)
        for story in ranked
        if story.id not in told and (each := found[story.id])
    ]
    return [*told.values(), *sorted(listed, key=lambda entry: (entry.is_routine, entry.status == REPEAT))]


def _standings(story: RankedStory, left_out: Untold) -> dict[int, Standing]:
    """In an alert, an article about the watchlist leads before one that mentions it in passing."""
    return {
        id_: own._replace(importance=own.importance - _IN_PASSING, headline=own.headline - _IN_PASSING)
        if id_ in left_out
        else own
        for id_, own in story.standings.items()
    }


def _at_a_glance(session: Session, story: RankedStory, known: Sequence[int]) -> Entry | None:
    """The entry of a listed story, if its status and its sources are plain without reading it."""
    if story.sources > 1:
        return None
    if known:
        had, new = (candidates_of(session, ids) for ids in (known, story.standings))
        terms = set(Openings.of([each.opening for each in had]).terms.tolist())
        own = Openings.of([new[0].opening]).terms.tolist()
        unseen = len(own) - len(terms.intersection(own))
        if len({each.lang for each in had + new}) > 1 or unseen < max(
            _UNSEEN_TERMS, _UNSEEN_SHARE * len(own)
        ):
            return None
    return Entry(story.event, story.id, UPDATE if known else NEW, 1, list(story.standings))


def _each_fact_once(stories: Iterable[ToldStory]) -> Iterator[ToldStory]:
    """Those that have something to say. A fact that two share stays with the more important, and one whose
    main fact has been told is only listed."""
    said: list[Statement] = []
    for entry, news, worth in stories:
        again = {pick for pick, new in enumerate(news, 1) if is_retold(new, said[-_REMEMBERED:])}
        if news and 1 not in again:
            said += [new for pick, new in enumerate(news, 1) if pick not in again]
            told = [t for t in entry.told if (t.replaced_by if t.role == BACKGROUND else t.pick) not in again]
            yield ToldStory(entry._replace(told=told), news, worth)


def _weights(session: Session, ids: Sequence[int]) -> TermWeights:
    """Counted on a sample of the brief's own articles, so that the work does not grow with the archive."""
    sample = sorted(ids)[:: -(-len(ids) // _WEIGHING_ARTICLES)]
    return TermWeights.counted_on(citable_articles(session, sample))


def _tell(task: _Task) -> list[ToldStory | None]:
    articles = [article for story, _ in task.stories for article in story]
    sizes = [len(story) for story, _ in task.stories]
    clusters = analyse(articles, task.weights, Segmenter(), sizes=sizes).each()
    return [
        tell_story(own, news, task.options) for own, (_, news) in zip(clusters, task.stories, strict=True)
    ]
