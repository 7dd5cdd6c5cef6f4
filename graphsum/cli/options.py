"""The options that commands share. A default of None leaves the default to the API."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import click

from graphsum.arguments import CONFLICT_POLICIES
from graphsum.methods import DEFAULT_METHOD, METHODS
from graphsum.options import CLUSTERINGS, LINKS, PER
from graphsum.readers.formats import FORMAT_NAMES

Command = TypeVar("Command", bound=Callable[..., Any])
FORMATS = ("text", "json", "jsonl", "csv", "markdown")


def _all(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def _option(names: str, kind: Any, text: str, **settings: Any) -> Callable[[Any], Any]:
    """`names` is the flag, and after it what to call its value."""
    flag, _, metavar = names.partition(" ")
    name = "lambda_" if flag == "--lambda" else flag[2:].replace("-", "_")
    return click.option(flag, name, type=kind, metavar=metavar or None, help=text, **settings)


def _choice(flag: str, choices: Iterable[str], text: str, **settings: Any) -> Callable[[Any], Any]:
    return _option(flag, click.Choice(list(choices)), text, **settings)


db = _all(_option("--db PATH", str, "The store.  [default: $GRAPHSUM_DB, else graphsum.db]"))
wait = _all(
    _option("--wait SECONDS", float, "How long to wait for another writer.", default=30, show_default=True)
)
run = _all(_option("--run N", int, "The run.  [default: the latest]"))
output = _all(
    click.option("--format", "format_", type=click.Choice(FORMATS), default="text", help="How to print it.")
)
top = _all(_option("--top N", int, "Only the N largest clusters."))
workers = _all(
    _option("--jobs N", int, "Processes to work in.  [default: one per core; 1 for translate]"),
    _option("--scheduler ADDRESS", str, "Do the work on this Dask cluster."),
)
filters = _all(
    _option("--since DATE", str, "Documents from this date on: 2024-03-05, 2024-03, or 7d for a week ago."),
    _option("--until DATE", str, "Documents up to and including this date."),
    _option("--topic TOPIC", str, "Documents with this topic; may be repeated.", multiple=True),
    _option("--match TEXT", str, 'Documents that hold every word or "quoted phrase" of this text.'),
)
reading = _all(
    click.option("--folders-as-topics", is_flag=True, help="Take each file's folder as its topic."),
    _choice(
        "--on-conflict", CONFLICT_POLICIES, "When a name comes again with another text.", default="report"
    ),
    _option("--encoding NAME", str, "The encoding of text files.  [default: detected]"),
    *(
        _option(f"--{role}-field NAME", str, f"The column or field that holds the {role}.")
        for role in ("text", "id", "title", "topic", "date", "url")
    ),
    _choice("--date-order", ("dmy", "mdy"), "How to read dates like 01/02/2024."),
    _choice("--input-format", FORMAT_NAMES, "Read every file as this format."),
)
translating = _all(
    _option("--endpoint URL", str, "Translate through this OpenAI-compatible API; key: $GRAPHSUM_API_KEY."),
    _option("--batch-size N", int, "Sentences to translate at once."),
    _option("--timeout SECONDS", float, "How long to wait for the endpoint's reply."),
    _option("--prefix TEXT", str, "Put before each sentence for a local model."),
)
ranking = _all(
    _choice("--method", METHODS, f"[default: {DEFAULT_METHOD}]"),
    _choice("--per", PER, "What gets a summary.  [default: document; cluster for bilingual methods]"),
    _option("--words N", int, "Budget in words.  [default: 100]"),
    _option("--sentences N", int, "Budget in sentences.  [default for bilingual methods: 5]"),
    _option("--chars N", int, "Budget in characters."),
    _option("--ratio R", float, "Budget as a share of the sentences."),
    click.option("--overflow", is_flag=True, default=None, help="Let the last pick cross the budget."),
    _option("--query TEXT", str, "Focus the summaries on a question."),
    _choice("--to", ("zh",), "With coverage: Chinese summaries of translated documents."),
    _choice("--clustering", CLUSTERINGS, "[default: auto]"),
    _option("--clusters K", int, "How many clusters, for the algorithms that need to be told."),
    _option("--seed N", int, "For the clustering's random choices.  [default: 0]"),
    _choice("--links", LINKS, "With collab: which edges count.  [default: union]"),
    _option("--lambda X", float, "Weight of within edges (collab, 0.5) or Chinese ones (simfusion, 0.8)."),
    _option("--alpha X", float, "With corank: weight of same-language edges.  [default: 0.5]"),
    _option("--damping X", float, "PageRank's damping.  [default: 0.85; 0.5 with --query]"),
    _option("--position-bias X", float, "Weight of position.  [default: 1 for coverage, else 0]"),
    _option("--translator MODEL", str, "Whose translations to use.  [default: supplied, else newest]"),
    click.option(
        "--skip-untranslated", is_flag=True, default=None, help="Leave out documents that lack a translation."
    ),
    _option("--user-dict PATH", str, "A jieba user dictionary for Chinese words."),
)


def given(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value not in (None, ())}
