"""The keyword arguments that several functions of the API share. None always means the default."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypedDict

from graphsum.errors import OptionError
from graphsum.filters import FilterArguments

PathLike = str | os.PathLike[str]
CONFLICT_POLICIES = ("report", "replace", "keep-both")


class ReadArguments(TypedDict, total=False):
    encoding: str | None
    text_field: str | None
    id_field: str | None
    title_field: str | None
    topic_field: str | None
    date_field: str | None
    url_field: str | None
    date_order: str | None
    input_format: str | None


class RankArguments(FilterArguments, total=False):
    method: str | None
    links: str | None
    per: str | None
    clustering: str | None
    clusters: int | None
    seed: int | None
    words: int | None
    sentences: int | None
    chars: int | None
    ratio: float | None
    overflow: bool | None
    lambda_: float | None
    alpha: float | None
    damping: float | None
    query: str | None
    position_bias: float | None
    to: str | None
    translator: str | None
    skip_untranslated: bool | None
    user_dict: PathLike | None


class TranslateArguments(TypedDict, total=False):
    endpoint: str | None
    batch_size: int | None
    timeout: float | None
    prefix: str | None


class FilteredTranslateArguments(TranslateArguments, FilterArguments, total=False):
    pass


class SummarizeArguments(RankArguments, TranslateArguments, ReadArguments, total=False):
    pass


def user_path(path: PathLike) -> Path:
    """With `~` expanded. `Path.expanduser` would raise for a name such as `~draft.txt`."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def check_names(arguments: Mapping[str, Any], kind: type) -> None:
    if unknown := sorted(arguments.keys() - kind.__annotations__.keys()):
        raise OptionError(f"there is no option named {unknown[0]!r}")


def only(kind: type, arguments: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in arguments.items() if name in kind.__annotations__}
