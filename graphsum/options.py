"""The options of a run: checked, with every default filled in."""

import logging
import math
from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass, fields
from numbers import Integral, Real
from typing import Any

from graphsum.errors import OptionError
from graphsum.filters import Filters
from graphsum.methods import DEFAULT_METHOD, METHODS

log = logging.getLogger("graphsum")

LINKS = ("union", "uniform", "inter", "intra")
PER = ("document", "cluster")
COUNTED_CLUSTERINGS = ("average", "complete", "divisive", "kmeans", "random")
CLUSTERINGS = ("auto", "given", *COUNTED_CLUSTERINGS, "one", "none")
BUDGET_UNITS = ("words", "sentences", "chars", "ratio")

# The usual 0.85 lets the walk stray too far from the sentences that answer a question.
QUERY_DAMPING = 0.5

_CHOICES = {"method": METHODS, "links": LINKS, "per": PER, "clustering": CLUSTERINGS, "to": ("zh",)}
_LARGEST = 2**31 - 1
_WHOLE_NUMBERS = {"words": 1, "sentences": 1, "chars": 1, "clusters": 1, "seed": 0}
_NUMBERS = {
    "lambda_": (0, 1),
    "alpha": (0, 1),
    "damping": (0, 0.99),
    "position_bias": (0, 10),
    "ratio": (0, 1),
}
_METHOD_PARAMETERS = sorted({name for method in METHODS.values() for name in method.parameters})


@dataclass(frozen=True)
class Budget:
    unit: str
    size: float
    overflow: bool = False

    @property
    def counts_sentences(self) -> bool:
        return self.unit in ("sentences", "ratio")


@dataclass(frozen=True, kw_only=True)
class RankOptions:
    """Options that the method does not use keep the defaults below, so they never change a signature."""

    method: str
    per: str
    budget: Budget
    clustering: str = "auto"
    clusters: int | None = None
    seed: int = 0
    links: str | None = None
    lambda_: float = 0.0
    alpha: float = 0.0
    damping: float = 0.0
    position_bias: float = 0.0
    query: str | None = None
    to: str | None = None
    translator: str | None = None
    skip_untranslated: bool = False
    dictionary: str = ""
    """The content of the user dictionary."""
    filters: Filters = Filters()  # noqa: RUF009 - frozen

    @property
    def translated(self) -> bool:
        """Whether summaries are made of translations."""
        return METHODS[self.method].bilingual or self.to is not None

    @property
    def edge_scope(self) -> str | None:
        """The only kind of edge that is ranked, if not both."""
        return {"intra": "within", "inter": "cross"}.get(self.links or "")

    @classmethod
    def of(cls, **arguments: Any) -> "RankOptions":
        """From the arguments of `Store.rank`, where None means not given."""
        given = {name: _checked(name, value) for name, value in arguments.items() if value is not None}
        name = given.setdefault("method", DEFAULT_METHOD)
        method = METHODS[name]
        if "to" in given and "to" not in method.parameters and not method.bilingual:
            raise OptionError(f"--method {name} does not translate; --to zh goes with --method coverage")
        given.setdefault("per", "cluster" if method.bilingual else "document")
        budget = _take_budget(given, Budget("sentences", 5) if method.bilingual else Budget("words", 100))
        filters = Filters.of(**{part.name: given.pop(part.name, None) for part in fields(Filters)})
        _drop_unused(given)
        if "query" in given:
            given.setdefault("damping", QUERY_DAMPING)
        return cls(**{**method.parameters, **given}, budget=budget, filters=filters)

    def arguments(self) -> dict[str, Any]:
        """The arguments that give these options again."""
        used = ["method", "per", "clustering", "clusters", "seed", *METHODS[self.method].parameters]
        values = {name: getattr(self, name) for name in [*used, "translator"]}
        values |= {self.budget.unit: self.budget.size, "overflow": self.budget.overflow}
        values |= {**asdict(self.filters), "dictionary": self.dictionary or None}
        values |= {"skip_untranslated": self.skip_untranslated or None}
        if self.links not in (None, "union"):
            del values["lambda_"]
        return {name: value for name, value in values.items() if value not in (None, ())}

    def parameters(self) -> dict[str, Any]:
        """As stored in `runs.parameters`."""
        return {name.rstrip("_"): value for name, value in self.arguments().items()}

    @classmethod
    def from_parameters(cls, parameters: Mapping[str, Any]) -> "RankOptions":
        return cls.of(
            **{"lambda_" if name == "lambda" else name: value for name, value in parameters.items()}
        )


def flag(name: str) -> str:
    return "--" + name.rstrip("_").replace("_", "-")


def check_choice(name: str, value: object, choices: Collection[str]) -> None:
    if value not in choices:
        raise OptionError(f"{flag(name)} must be one of {', '.join(choices)}; not {value!r}")


def check_whole_number(name: str, value: object, least: int = 1) -> None:
    if value is not None and not (isinstance(value, Integral) and least <= int(value) <= _LARGEST):
        raise OptionError(f"{flag(name)} must be a whole number from {least} to {_LARGEST:,}; not {value!r}")


def _checked(name: str, value: Any) -> Any:
    if name in _CHOICES:
        check_choice(name, value, _CHOICES[name])
    elif name in _WHOLE_NUMBERS:
        check_whole_number(name, value, _WHOLE_NUMBERS[name])
        return int(value)
    elif name in _NUMBERS:
        low, high = _NUMBERS[name]
        number = float(value) if isinstance(value, Real) else math.nan
        if not low <= number <= high or (name == "ratio" and number == 0):
            bound = "above 0 and at most" if name == "ratio" else f"from {low} to"
            raise OptionError(f"{flag(name)} must be a number {bound} {high}; not {value!r}")
        return number
    elif name in ("query", "match", "translator") and not (isinstance(value, str) and value.strip()):
        raise OptionError(f"{flag(name)} must be some text; not {value!r}")
    return value


def _take_budget(given: dict[str, Any], default: Budget) -> Budget:
    sizes = {unit: given.pop(unit) for unit in BUDGET_UNITS if unit in given}
    if len(sizes) > 1:
        raise OptionError(f"give one budget at a time, not {' and '.join(map(flag, sizes))}")
    unit, size = next(iter(sizes.items()), (default.unit, default.size))
    return Budget(unit, size, bool(given.pop("overflow", False)))


def _drop_unused(given: dict[str, Any]) -> None:
    """Warn rather than refuse, so that a sweep can pass the same options to every method."""
    method = METHODS[given["method"]]
    setting = f"--method {given['method']}"
    if method.bilingual:
        given.pop("to", None)
    unused = {name: setting for name in _METHOD_PARAMETERS if name not in method.parameters}
    if "links" in method.parameters and given.get("links", "union") != "union":
        unused["lambda_"] = f"--links {given['links']}"
    if not method.bilingual and "to" not in given:
        unused |= {"translator": setting, "skip_untranslated": setting}
    clustering = given.get("clustering", "auto")
    if clustering not in COUNTED_CLUSTERINGS:
        unused["clusters"] = f"--clustering {clustering}"
    elif "clusters" not in given:
        raise OptionError(f"--clustering {clustering} needs --clusters K; --clustering auto needs no count")
    for name, cause in unused.items():
        if (value := given.pop(name, None)) is not None and value is not False:
            log.warning("%s has no effect with %s", flag(name), cause)
