"""The order of a brief's stories, and the standing of each one's articles, before any sentence is read."""

import math
from collections import defaultdict
from collections.abc import Collection
from itertools import starmap
from typing import NamedTuple

import numpy as np

from graphsum.methods.brief.importance import COMPARED, FIRST_NAMES, Importance, Stream
from graphsum.methods.brief.leads import Standing
from graphsum.store import watchlist
from graphsum.store.candidates import candidates_of, first_names, latest_until
from graphsum.store.placements import term_counts
from graphsum.store.session import Session
from graphsum.text.headlines import OPINION_FROM, Candidate
from graphsum.text.openings import Openings, language_term

# In log-odds. The labelled wire has one outlet, no watchlist and a day to a brief, so these are not fitted.
_PER_DOUBLED_SOURCES, _WATCHED = 1.0, 3.0
_PER_DAY_OLDER, _OLDEST = 0.5, 2.0


class RankedStory(NamedTuple):
    id: int
    is_routine: bool
    is_opinion: bool
    standings: dict[int, Standing]
    """By new document, the likeliest to give the headline first."""
    event: int
    """Of that one."""
    sources: int
    """The outlets of all, wire copies too."""


def rank_stories(session: Session, ids: Collection[int], lang: str | None) -> list[RankedStory]:
    """News by importance, then opinion, and then routine items. `lang` is the reader's."""
    stream = read_stream(session, ids)
    model, new = Importance(stream), stream.new
    is_watched = np.isin([each.id for each in new], list(watchlist.mentioning(session, ids)))
    scores, headlines = model.scores(), model.headlines.scores()
    is_routine = model.is_routine(model.routine(), scores) & ~is_watched
    is_routine &= not is_routine.all()
    is_opinion = model.headlines.opinion > OPINION_FROM
    scores += _WATCHED * is_watched
    members, outlets = defaultdict(list), defaultdict(set)
    originals = model.originals.tolist()
    for place, (each, original) in enumerate(zip(new, originals, strict=True)):
        members[each.story].append(place)
        outlets[each.event].add(new[original].outlet or original)

    def ranked(story: int, places: list[int]) -> RankedStory:
        latest, standings = max(new[place].day or 0 for place in places), {}
        for place in places:
            age = min(_PER_DAY_OLDER * (latest - (new[place].day or latest)), _OLDEST)
            scores[place] += _PER_DOUBLED_SOURCES * math.log2(len(outlets[new[place].event])) - age
            is_news = not (is_routine[place] or is_opinion[place])
            standings[new[place]] = Standing(round(scores[place], 4), round(headlines[place], 4), is_news)
        best = max(standings, key=lambda each: (standings[each].is_news, standings[each].importance))

        def as_headline(each: Candidate) -> tuple[float, ...]:
            importance, headline, is_news = standings[each]
            return (
                each.lang == lang,
                bool(each.title),
                is_news,
                each.event == best.event,
                importance + headline,
            )

        order = sorted(standings, key=as_headline, reverse=True)
        return RankedStory(
            story,
            bool(is_routine[places].all()),
            bool(is_opinion[places].all()),
            {each.id: standings[each] for each in order},
            order[0].event,
            len({each.outlet or each.id for each in order}),
        )

    sections = defaultdict(list)
    for story in starmap(ranked, members.items()):
        sections[story.is_routine, story.is_opinion].append(story)
    return [
        own[place]
        for _, own in sorted(sections.items())
        for place in model.order([members[story.id] for story in own], scores)
    ]


def read_stream(session: Session, ids: Collection[int]) -> Stream:
    new = candidates_of(session, ids)
    last = None if any(each.day is None for each in new) else max(each.day or 0 for each in new)
    # A lone story has no rival, so it needs no stream.
    is_lone = len({each.story for each in new}) == 1
    around = new[:COMPARED] if is_lone else candidates_of(session, latest_until(session, last, COMPARED))
    terms = np.unique(Openings.of([each.opening for each in (*new, *around)]).terms)
    languages = np.unique([language_term(each.lang) for each in (*new, *around)])
    size = int(term_counts(session, languages).articles.sum())
    return Stream(new, around, term_counts(session, terms), size, first_names(session, ids, FIRST_NAMES))
