"""What a user can say about how to read their files."""

from types import SimpleNamespace
from typing import Annotated, Any, TypedDict

from graphsum.model.options import Option, choice, declared, settle, text
from graphsum.readers.registry import FORMAT_NAMES

_ROLES = ("text", "id", "title", "topic", "date", "url")


def _encoding(name: Any) -> Any:
    try:
        "a".encode(name)
    except (LookupError, TypeError, ValueError):
        raise ValueError("a known one, such as utf-8, utf-16, gb18030, big5 or cp1252") from None
    return name


def _field(role: str) -> Option:
    """An empty name says that the records have no such field."""
    return text(f"The column or field that holds the {role}.", "NAME", blank=role != "text")


@declared
class ReadArguments(TypedDict, total=False):
    encoding: Annotated[
        str | None, Option("The encoding of text files.", _encoding, str, "NAME", default_note="detected")
    ]
    text_field: Annotated[str | None, _field("text")]
    id_field: Annotated[str | None, _field("id")]
    title_field: Annotated[str | None, _field("title")]
    topic_field: Annotated[str | None, _field("topic")]
    date_field: Annotated[str | None, _field("date")]
    url_field: Annotated[str | None, _field("url")]
    date_order: Annotated[str | None, choice("How to read dates like 01/02/2024.", ("dmy", "mdy"))]
    input_format: Annotated[str | None, choice("Read every file as this format.", FORMAT_NAMES)]


class ReadOptions(SimpleNamespace):
    """Each of `ReadArguments` as an attribute. None leaves a choice to the readers."""

    def __init__(self, **given: Any) -> None:
        super().__init__(**vars(settle(ReadArguments, given)))

    def __hash__(self) -> int:  # type: ignore[override]
        """Readers cache what they work out from these, and never change them."""
        return hash(tuple(vars(self).values()))

    def changed(self, **given: Any) -> "ReadOptions":
        return ReadOptions(**vars(self) | given)

    def named_fields(self) -> dict[str, str]:
        """The field that the user chose for each role, such as `{"text": "Story"}`."""
        return {role: name for role in _ROLES if (name := getattr(self, f"{role}_field")) is not None}
