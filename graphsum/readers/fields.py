"""From a mapping of fields to a checked record."""

from collections.abc import Mapping
from typing import Any

from graphsum.errors import InputError
from graphsum.readers import limits
from graphsum.readers.dates import iso_date
from graphsum.readers.layout import Layout, layout_of
from graphsum.readers.options import ReadOptions
from graphsum.readers.records import Problem, Record
from graphsum.readers.values import as_json, is_blank, language_code, quoted, storable

_DEFAULTS = ReadOptions()


def record_from(fields: Mapping[str, Any], options: ReadOptions, row: int | None) -> Record | Problem:
    """The record that `fields` describe, or why there is none."""
    try:
        return checked_record(fields, layout_of(tuple(fields), options), options.date_order, row)
    except InputError as error:
        return Problem("failed", str(error), row)


def document(text: str, row: int | None = None, **fields: object) -> Record | Problem:
    """The record of a format whose fields have no names that a user could choose."""
    return record_from({"text": text, **fields}, _DEFAULTS, row)


def checked_record(
    fields: Mapping[str, Any], layout: Layout, date_order: str | None, row: int | None
) -> Record | Problem:
    """As `record_from`, but a failure raises `InputError`."""
    roles, others, fault = layout
    if fault:
        raise InputError(fault)
    values = {role: value for role, name in roles.items() if not is_blank(value := fields[name])}
    metadata = as_json({name: fields[name] for name in others}) if others else {}

    text = _text(values.get("text", ""))
    sentences = translations = None
    if "sentences" in values or "translations" in values:
        sentences, translations = _ready_split(values)
    if sentences:
        whole, text = text, "\n".join(sentences)
        if whole and "".join(whole.split()) != "".join(text.split()):
            metadata[str(roles["text"])] = whole
    if not text or text.isspace():
        return Problem("skipped", "the text is empty", row)
    if len(text) > limits.MAX_TEXT_CHARS:
        raise InputError(limits.TOO_LONG)

    date = lang = None
    if "date" in values and not (date := iso_date(values["date"], date_order)):
        metadata["date"] = as_json(values["date"])
    if "lang" in values and not (lang := language_code(str(values["lang"]).strip())):
        metadata["lang"] = as_json(values["lang"])
    labels = {role: _label(values[role], role) for role in ("id", "title", "topic", "url") if role in values}
    title = labels.get("title")
    return Record(
        text,
        sentences,
        translations,
        labels.get("id"),
        title and " ".join(title.split()),
        labels.get("topic"),
        date,
        labels.get("url"),
        lang,
        metadata,
        row,
    )


def _text(value: object) -> str:
    if isinstance(value, str):
        return storable(value)
    if isinstance(value, list | tuple) and all(isinstance(paragraph, str) for paragraph in value):
        return storable("\n\n".join(value))
    nested = ", which takes OUTER.INNER in JSON" if isinstance(value, Mapping) else ""
    raise InputError(f"the text is {quoted(as_json(value))}, not a string; see --text-field{nested}")


def _label(value: object, role: str) -> str | None:
    if isinstance(value, str):
        return storable(value).strip() or None
    if isinstance(value, float) and value.is_integer():
        if role == "id" and abs(value) > 2**53:
            raise InputError(f"the id {value} is too long for a number and has lost digits; save it as text")
        return str(int(value))
    if isinstance(plain := as_json(value), str | int | float):
        return str(plain)
    raise InputError(
        f"the {role} is {quoted(plain)}, not a string or a number; "
        f"name another field with --{role}-field, or pass --{role}-field '' to do without"
    )


def _ready_split(values: dict[str, Any]) -> tuple[tuple[str, ...] | None, tuple[str, ...] | None]:
    """The sentences that are not blank, and their translations."""
    sentences, translations = _strings(values, "sentences"), _strings(values, "translations")
    if translations and len(translations) != len(sentences):
        raise InputError(
            f"translations needs one item for each item of sentences, but has {len(translations)} "
            f"for {len(sentences)}"
        )
    kept = [index for index, sentence in enumerate(sentences) if sentence.strip()]
    return (
        tuple(sentences[index] for index in kept) or None,
        tuple(translations[index] for index in kept) if translations else None,
    )


def _strings(values: dict[str, Any], role: str) -> list[str]:
    items = as_json(values.get(role, []))
    if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
        raise InputError(f"{role} must be a list of strings, not {quoted(items)}")
    return items
