"""What a user can say about how to read their files."""

from dataclasses import dataclass

from graphsum.errors import OptionError
from graphsum.readers.formats import FORMAT_NAMES


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """None leaves a choice to the readers. An empty field name says that the records have no such field."""

    encoding: str | None = None
    text_field: str | None = None
    id_field: str | None = None
    title_field: str | None = None
    topic_field: str | None = None
    date_field: str | None = None
    url_field: str | None = None
    date_order: str | None = None
    input_format: str | None = None

    def __post_init__(self) -> None:
        for role, name in self.named_fields().items():
            if not isinstance(name, str):
                raise OptionError(f"--{role}-field must be the name of a field, not {name!r}")
        if self.text_field is not None and not self.text_field.strip():
            raise OptionError("--text-field must be the name of a field")
        if self.date_order not in (None, "dmy", "mdy"):
            raise OptionError(f"--date-order must be dmy or mdy, not {self.date_order!r}")
        if self.input_format not in (None, *FORMAT_NAMES):
            known = ", ".join(FORMAT_NAMES)
            raise OptionError(f"--input-format must be one of {known}, not {self.input_format!r}")
        if self.encoding is not None:
            try:
                "a".encode(self.encoding)
            except (LookupError, TypeError, ValueError):
                raise OptionError(
                    f"--encoding {self.encoding!r} is unknown; try utf-8, utf-16, gb18030, big5 or cp1252"
                ) from None

    def named_fields(self) -> dict[str, str]:
        """The field that the user chose for each role, such as `{"text": "Story"}`."""
        names = {
            "text": self.text_field,
            "id": self.id_field,
            "title": self.title_field,
            "topic": self.topic_field,
            "date": self.date_field,
            "url": self.url_field,
        }
        return {role: name for role, name in names.items() if name is not None}
