"""Users' own methods: registered by a call, or found through an entry point."""

import inspect
import logging
import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from graphsum.api.arguments import StoreArguments, StoredRankArguments, SummarizeArguments, TopArguments
from graphsum.methods.options import RankOptions
from graphsum.methods.registry import METHODS, Method, MethodArguments
from graphsum.model.errors import OptionError
from graphsum.model.options import Option, make_known, number, options_of, switch, text, whole

log = logging.getLogger("graphsum")

_SHARED = options_of(MethodArguments)
_TAKEN = {
    *(
        name
        for kind in (StoredRankArguments, SummarizeArguments, TopArguments, StoreArguments)
        for name in options_of(kind)
    ),
    *dir(RankOptions),
    *RankOptions.__annotations__,
    *("db", "format", "help", "paths", "texts", "aligned"),
} - (_SHARED.keys() - {"to"})


def register_method(name: str, score: Callable[..., Any], *, remove_redundancy: bool = False) -> None:
    """Add a method. `score(cluster, ...)` takes a `Cluster`, and returns a number for each of its sentences.

    Each further parameter of `score` becomes an option, and needs a default: a bool, a number or a string.
    A summary is the sentences that score highest or, with `remove_redundancy`, as the papers select them.
    """
    if not (isinstance(name, str) and name.strip() and callable(score)):
        raise OptionError("register_method takes a name and a function")
    if name in METHODS and isinstance(METHODS[name].scorer, str):
        raise OptionError(f"{name!r} is one of graphsum's own methods; choose another name")
    parameters = list(inspect.signature(score).parameters.values())[1:]
    options = {parameter.name: _option(parameter, name) for parameter in parameters}
    defaults = {
        each.name: each.default if each.default is None else options[each.name].check(each.name, each.default)
        for each in parameters
    }
    own = {key: option for key, option in options.items() if key not in _SHARED}
    METHODS[name] = Method(_Scorer(score, remove_redundancy), defaults, declared=own)
    make_known(own | {"method": options_of(StoredRankArguments)["method"]})


@cache
def load_entry_points() -> None:
    """Each entry point of the group names a method, and leads to its `score`."""
    from importlib.metadata import entry_points

    for entry in entry_points(group="graphsum.methods"):
        try:
            found = entry.load()
            # Its module may have registered it already, with settings of its own.
            if entry.name not in METHODS or isinstance(METHODS[entry.name].scorer, str):
                register_method(entry.name, found)
        except Exception as error:  # Another package's fault must not stop every method.
            log.warning("cannot load the method %r from %s: %s", entry.name, entry.value, error)


@dataclass(frozen=True)
class _Scorer:
    """It travels to the workers with the run's options, so they need no registry."""

    function: Callable[..., Any]
    remove_redundancy: bool

    def __call__(self, cluster: Any, options: RankOptions) -> Any:
        from graphsum.methods.custom import score

        return score(self.function, self.remove_redundancy, cluster, options)


def _option(parameter: inspect.Parameter, method: str) -> Option:
    name, default, help = parameter.name, parameter.default, f"An option of {method}."
    if name in _TAKEN:
        raise OptionError(f"graphsum has an option named {name!r} already; rename that parameter")
    if name in _SHARED and default is not parameter.empty:
        return _SHARED[name]
    if isinstance(default, bool):
        return switch(help, default=default)
    if isinstance(default, int) and parameter.annotation not in (float, "float"):
        return whole(help, least=-(2**31))
    if isinstance(default, int | float):
        return number(help, -math.inf, math.inf)
    if isinstance(default, str):
        return text(help, blank=True)
    raise OptionError(f"the parameter {name!r} needs a default that is a bool, a number or a string")
