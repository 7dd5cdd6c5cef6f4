"""Decides which document each item of a feed is, and whether it brings anything new."""

from collections import defaultdict
from collections.abc import Sequence

from graphsum.model.addresses import site_of
from graphsum.model.digests import digest
from graphsum.model.documents import SplitDocument
from graphsum.model.downloads import FeedItem
from graphsum.pipeline.ingest.splitting import hashed_name
from graphsum.store import documents as stored
from graphsum.store.documents import Version
from graphsum.store.downloads import KnownItem, known_items, record_items
from graphsum.store.session import Session


def new_and_edited(session: Session, feed: str, documents: Sequence[SplitDocument]) -> list[SplitDocument]:
    """Of one feed's items, those to store, each under its name. The others are in the store already."""
    items = [(document, document.item) for document in documents if document.item]
    known = known_items(session, feed, (item.guid for _, item in items), (item.link_key for _, item in items))
    names = {*(document.name for document in documents), *(item.name for item in known)}
    register = _Register(feed, known, stored.current_versions(session, names))
    chosen = [named for document, item in items if (named := register.admit(document, item))]
    record_items(session, register.changed)
    return chosen


class _Register:
    def __init__(self, feed: str, known: Sequence[KnownItem], versions: dict[str, Version]) -> None:
        self.feed, self.versions = feed, versions
        self.by_guid = {item.guid: item for item in known if item.feed == feed}
        self.by_link: defaultdict[str | None, list[KnownItem]] = defaultdict(list)
        for item in known:
            self.by_link[item.link_key].append(item)
        self.changed: list[KnownItem] = []

    def admit(self, document: SplitDocument, item: FeedItem) -> SplitDocument | None:
        before = self.by_guid.get(item.guid)
        twin = before or self._twin(document, item)
        name = twin.name if twin else self._new_name(document, item)
        entry = KnownItem(self.feed, item.guid, item.link_key, item.digest, name)
        if entry != before:
            self.changed.append(entry)
            self.by_guid[item.guid] = entry
            self.by_link[item.link_key].append(entry)
        current = self.versions.get(name)
        if current is None:
            self.versions[name] = Version(
                0, self.feed, document.lang, document.text_digest, document.split_digest, document.details
            )
            return document._replace(name=name)
        if twin is None or not self._may_edit(current, twin, document, item):
            return None
        is_dated_at_last = document.details.date and not current.details.date
        if twin.digest == item.digest and not (
            is_dated_at_last and current.text_digest == document.text_digest
        ):
            return None
        # A failed fetch of the page must not put a teaser in place of the article.
        if document.details.metadata.get("full_text") is False and current.details.metadata.get("full_text"):
            return None
        return document._replace(name=name, source=current.source)

    def _twin(self, document: SplitDocument, item: FeedItem) -> KnownItem | None:
        """The stored item that this one is, by its link."""
        sharing = [other for other in self.by_link[item.link_key] if other.name in self.versions]
        if item.link_key is None or not sharing:
            return None
        for other in sharing:
            details = self.versions[other.name].details
            is_as_headed = details.date and (details.title, details.date) == (
                document.details.title,
                document.details.date,
            )
            if other.digest == item.digest or (is_as_headed and item.page):
                return other
        # One feed's items with other guids are other articles, as in a live blog.
        taken = {other.name for other in sharing if other.feed == self.feed}
        return next((other for other in sharing if other.name not in taken), None)

    def _new_name(self, document: SplitDocument, item: FeedItem) -> str:
        """Its link, unless another item has that."""
        if item.link_key and not self.by_link[item.link_key]:
            return document.name
        return hashed_name(document.name, digest(self.feed, item.guid))

    def _may_edit(self, current: Version, twin: KnownItem, document: SplitDocument, item: FeedItem) -> bool:
        """No third site can rewrite an article by linking to it."""
        site = site_of(self.feed)
        is_its_site = site is not None and site == site_of(current.details.url or "")
        if not is_its_site and site != site_of(current.source):
            return False
        titles = (details.metadata.get("feed_title") for details in (current.details, document.details))
        is_saved_again = site is None and twin.guid == item.guid and len(set(titles)) == 1
        return twin.feed == self.feed or is_saved_again
