"""What the store remembers of feeds and addresses from one pass to the next."""

from typing import NamedTuple


class FeedItem(NamedTuple):
    """What an item of a feed is known by."""

    guid: str
    link_key: str | None
    digest: str
    """Of its title, text and link, as the feed has them."""
    page: str | None
    """Where its full text is. It may hold a token, so it is never stored."""


class Download(NamedTuple):
    """The last answer from an address."""

    address: str
    is_feed: bool = False
    etag: str | None = None
    last_modified: str | None = None
    options_digest: str | None = None
    """The same bytes read with other options may give other documents."""
    documents: int = 0
    fetched_at: str | None = None
    retry_at: str | None = None
