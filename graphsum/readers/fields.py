"""Which field of a record, or column of a table, plays which role, and its value made fit to store."""

import datetime
import math
import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from numbers import Number
from typing import Any, NamedTuple

from graphsum.model.errors import InputError
from graphsum.readers import limits
from graphsum.readers.options import ReadOptions

# Spelled as `_plain_name` gives them. The first of each role wins over the others.
_USUAL_NAMES = {
    "text": "text body content article fulltext articletext articlebody bodytext story "
    "正文 内容 內容 内文 內文 文本 全文 文章内容 文章內容 新闻内容 新聞內容",
    "sentences": "sentences",
    "translations": "translations",
    "id": "id docid documentid articleid docno 编号 編號",
    "title": "title headline 标题 標題 题目 題目",
    "topic": "topic 主题 主題 话题 話題",
    "date": "date published publishedat publishdate publisheddate pubdate publicationdate datepublished "
    "日期 发布日期 發布日期 發佈日期 发布时间 發布時間 發佈時間",
    "url": "url link 链接 連結 鏈接 网址 網址",
    "lang": "lang language 语言 語言",
}
_NAMES = {role: names.split() for role, names in _USUAL_NAMES.items()}
_FILLER = re.compile(r"[\s_\-\ufeff\u200b]+")
_NAMES_SHOWN = 12

_SURROGATE = re.compile("[\ud800-\udfff]")


class Layout(NamedTuple):
    roles: dict[str, Any]
    others: tuple[Any, ...]
    # Why there is no field to take the text from, if there is none.
    fault: str | None


def _plain_name(name: object) -> str:
    """A field's name whatever its case, width, padding and word separators."""
    return _FILLER.sub("", unicodedata.normalize("NFKC", str(name))).casefold()


@lru_cache(maxsize=256)
def layout_of(names: tuple[Any, ...], options: ReadOptions) -> Layout:
    free = {name: _plain_name(name) for name in names}
    chosen = options.named_fields()
    roles = {}
    for role, wanted in chosen.items():
        if found := wanted and _matching(free, wanted):
            roles[role] = found[0]
    for name in roles.values():
        free.pop(name, None)

    fault = None
    for role, usual in _NAMES.items():
        if role in chosen or (role == "sentences" and "text" in chosen):
            continue
        found = _matching(free, usual[0]) or [name for name, plain in free.items() if plain in usual]
        if role == "text" and len(found) > 1 and found[0] != "text":
            fault = f"the text could be in any of {_listed(found)}; choose one with --text-field"
        elif found:
            roles[role] = min(found, key=lambda name: usual.index(free[name]))
            del free[roles[role]]

    if "text" in roles or "sentences" in roles:
        fault = None
    elif "text" in chosen:
        fault = missing_field("text", chosen["text"], names)
    elif fault is None:
        fault = f"no field is called text; name the right one with --text-field (found: {_listed(names)})"
    return Layout(roles, tuple(free), fault)


def require_layout(names: tuple[str, ...], options: ReadOptions) -> Layout:
    """The layout of a table, whose header has to have every column that the user named."""
    layout = layout_of(names, options)
    if layout.fault:
        raise InputError(layout.fault)
    for role, wanted in options.named_fields().items():
        if wanted and role not in layout.roles:
            raise InputError(missing_field(role, wanted, names))
    return layout


def missing_field(role: str, wanted: str, names: Iterable[object]) -> str:
    return f"no field is called {quoted(wanted)}, which --{role}-field names (found: {_listed(names)})"


def _matching(plain_names: dict[Any, str], wanted: str) -> list[Any]:
    if wanted in plain_names:
        return [wanted]
    wanted = _plain_name(wanted)
    return [name for name, plain in plain_names.items() if plain == wanted]


def _listed(names: Iterable[object]) -> str:
    shown = [quoted(name) for name in names] or ["none"]
    return ", ".join(shown[:_NAMES_SHOWN]) + (", ..." if len(shown) > _NAMES_SHOWN else "")


def storable(text: str) -> str:
    """The text without NULs and lone surrogates. Its length stays, and so do offsets into it."""
    if not text.isascii():
        try:
            text.encode()
        except UnicodeEncodeError:
            text = _SURROGATE.sub("\ufffd", text)
    return text.replace("\0", " ") if "\0" in text else text


def is_blank(value: object) -> bool:
    if isinstance(value, str):
        return not value or value.isspace()
    # Data frames write NaN, NaT or NA for a missing value. NA cannot even be compared with itself.
    if value is None or type(value).__name__ == "NAType":
        return True
    return isinstance(value, Number | datetime.date) and value != value


def native(value: Any) -> Any:
    """Python's own value for a NumPy scalar or array."""
    if not hasattr(value, "tolist"):
        return value
    # A time in nanoseconds would become a number.
    is_time = getattr(getattr(value, "dtype", None), "kind", None) == "M"
    return (value.astype("datetime64[us]") if is_time else value).tolist()


def as_json(value: Any, depth: int = 0) -> Any:
    """The value in types that any JSON library writes."""
    value = native(value)
    if isinstance(value, str):
        return storable(value)
    if is_blank(value):
        return None
    if isinstance(value, bool):
        return value
    if isinstance(value, int):
        return int(value) if -(2**63) <= value < 2**63 else str(value)
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None
    if depth >= limits.MAX_NESTING:
        raise InputError(limits.TOO_DEEP)
    if isinstance(value, Mapping):
        return {storable(str(key)): as_json(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [as_json(item, depth + 1) for item in value]
    if isinstance(value, set | frozenset):
        return [as_json(item, depth + 1) for item in sorted(value, key=repr)]
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    return storable(str(value))


def quoted(value: object) -> str:
    """A user's value, short and on one line, for a message."""
    text = str(value)
    return repr(text if len(text) <= 40 else text[:40] + "...")
