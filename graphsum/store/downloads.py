"""The addresses that have been fetched, and the document that each item of a feed became."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from sqlalchemy import delete, or_, select, update

from graphsum.model.downloads import Download
from graphsum.store.schema import downloads, feed_items
from graphsum.store.session import Session, each_of


class KnownItem(NamedTuple):
    feed: str
    guid: str
    link_key: str | None
    digest: str
    name: str


def last_downloads(session: Session, addresses: Collection[str]) -> dict[str, Download]:
    rows = session.select(select(downloads).where(downloads.c.address.in_(each_of(addresses))))
    return {row.address: Download(*row)._replace(is_feed=bool(row.is_feed)) for row in rows}


def record_download(session: Session, download: Download) -> None:
    session.execute(downloads.insert().prefix_with("OR REPLACE").values(download._asdict()))


def known_items(
    session: Session, feed: str, guids: Iterable[str], link_keys: Iterable[str | None]
) -> list[KnownItem]:
    """Those of this feed with one of the guids, and those of any feed with one of the links."""
    by_guid = (feed_items.c.feed == feed) & feed_items.c.guid.in_(each_of(guids))
    by_link = feed_items.c.link_key.in_(each_of(filter(None, link_keys)))
    return sorted(
        map(KnownItem._make, session.select(select(feed_items).where(or_(by_guid, by_link)))),
        key=lambda item: item.name,
    )


def record_items(session: Session, items: Iterable[KnownItem]) -> None:
    session.run_many("INSERT OR REPLACE INTO feed_items VALUES (?, ?, ?, ?, ?)", map(tuple, items))


def forget_documents(session: Session, names: Collection[str], sources: Collection[str]) -> None:
    """So that a removed document comes back, as one from a file does, if its source still has it."""
    gone = feed_items.c.name.in_(each_of(names))
    feeds = select(feed_items.c.feed).where(gone)
    stale = or_(downloads.c.address.in_(feeds), downloads.c.address.in_(each_of(sources)))
    session.execute(update(downloads).where(stale).values(etag=None, last_modified=None))
    session.execute(delete(feed_items).where(gone))
