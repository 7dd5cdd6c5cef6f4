"""A kept brief for a reader, whose language may be another than the one it was made for."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from graphsum.methods.options import RankOptions
from graphsum.model.briefs import APART, DROP, NEW, NEWS, WORDS, Brief, BriefEvent, Entry
from graphsum.model.browsing import EventHead, Window
from graphsum.parallel.workers import Workers, no_progress
from graphsum.pipeline.brief.members import compared_members
from graphsum.pipeline.reader import Foreign, for_reader
from graphsum.store import briefs, languages
from graphsum.store.placements import settings
from graphsum.store.session import Session
from graphsum.text.languages import PAIRED


def read_kept(
    session: Session, brief_id: int, lang: str | None, window: Window | None = None, *, original: bool = False
) -> Brief:
    """Without a language, for the reader that it was made for."""
    brief = briefs.read_brief(session, brief_id, Window(0))
    entries = list(briefs.kept_entries(session, brief_id, window, original=original).values())
    return replace(brief, lang=lang or brief.lang, events=read_entries(session, brief, entries, lang))


def read_entries(
    session: Session, brief: Brief, entries: Sequence[Entry], lang: str | None
) -> tuple[BriefEvent, ...]:
    """Some of the brief's entries. Each comes out the same, whichever others are read with it."""
    lang = lang or brief.lang
    if lang:
        if lang != brief.lang:
            langs = languages.languages_of(session, {id_ for entry in entries for id_ in entry.document_ids})
            entries = [_told_in(session, brief, entry, langs, lang) for entry in entries]
        entries = [headed_in(session, entry, lang) for entry in entries]
    return for_reader(session, briefs.read_entries(session, entries, lang), lang)


def headed_in(session: Session, entry: Entry, lang: str) -> Entry:
    """With an article in the language first, if it has one."""
    if languages.languages_of(session, entry.document_ids[:1])[entry.document_ids[0]] == lang:
        return entry
    first = languages.best_report(session, entry.document_ids, entry.event, lang)
    return entry._replace(document_ids=sorted(entry.document_ids, key=lambda id_: id_ != first))


def _told_in(session: Session, brief: Brief, entry: Entry, langs: dict[int, str], lang: str) -> Entry:
    news, apart = ({langs.get(t.document_id) for t in entry.told if t.role == role} for role in (NEWS, APART))
    own = {langs[id_] for id_ in entry.document_ids}
    if lang in news or lang not in own or not (news or apart):
        return entry
    # Told again, an entry could bring back the very fact that the user has dropped.
    if len(own) > 1 and not any(edit.action == DROP for edit in entry.edits):
        for again in _tell_again(session, brief, entry, lang):
            if any(told.role == NEWS for told in again.told):
                rest = [id_ for id_ in entry.document_ids if id_ not in again.document_ids]
                return entry._replace(told=again.told, document_ids=[*again.document_ids, *rest])
    if not news and apart == {lang}:
        return entry._replace(told=[t._replace(role=NEWS) if t.role == APART else t for t in entry.told])
    return entry


def _tell_again(session: Session, brief: Brief, entry: Entry, lang: str) -> list[Entry]:
    """From the same articles, for a reader who has had what the series had covered before them."""
    from graphsum.pipeline.brief.entries import write_entries
    from graphsum.pipeline.brief.watched import beside_the_point

    series, new = briefs.find_series(session, brief.name), set(entry.document_ids)
    assert series is not None

    def known_among(ids: Collection[int]) -> Collection[int]:
        earlier = [id_ for id_ in ids if id_ < min(new) and entry.status != NEW]
        return briefs.covered_among(session, series, earlier)

    if not (stories := compared_members(session, new, known_among)):
        return []
    versions = {id_: old for id_, old in briefs.covered_versions(session, series, new).items() if old < id_}
    options = RankOptions.of(per="cluster", words=WORDS, lang=lang)
    options.glossary = settings(session)[1]
    members = {member.id for own in stories.values() for member in own}
    gaps = beside_the_point(session, {*members, *versions.values()}) if series.watched else {}
    with Workers(1, None) as workers:
        return write_entries(session, stories, new, versions, options, 1, workers, no_progress, None, gaps)


def leading_entries(session: Session, brief_id: int, most: int, lang: str | None) -> list[EventHead]:
    """Only their headlines, which need no article to be read."""
    heads = []
    for entry in briefs.kept_entries(session, brief_id, Window(most)).values():
        entry = headed_in(session, entry, lang) if lang else entry
        head = EventHead(entry.event, entry.story, briefs.entry_headline(session, entry), None, None, 0)
        is_open = lang in PAIRED and not entry.own_headline
        heads.append(Foreign(session, head, lang).translated() if lang and is_open else head)
    return heads
