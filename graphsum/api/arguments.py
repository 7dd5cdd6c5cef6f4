"""The options of each command, which are also the keyword arguments of its method of `Store`."""

import math
from collections.abc import Iterable
from typing import Annotated, TypedDict

from graphsum.methods.options import BudgetArguments, RankArguments, text_file
from graphsum.methods.registry import MethodArguments
from graphsum.model.briefs import TOP, WORDS
from graphsum.model.entities import KINDS
from graphsum.model.filters import DateArguments, FilterArguments, entity_name
from graphsum.model.options import (
    Option,
    PathLike,
    choice,
    declared,
    number,
    options_of,
    path,
    several,
    switch,
    text,
    whole,
)
from graphsum.output.files import EXPORT_FORMATS, PAGE_FORMATS
from graphsum.pretrained import ModelArguments
from graphsum.readers.options import ReadArguments
from graphsum.translation import TranslatorArguments

WAIT = number("How long to wait for another writer.", 0, math.inf, metavar="SECONDS", default=30)
GLOSSARY = text_file("Chinese names and terms with their English, to link by.")
PAGE = 50
LONGEST_HEADLINE = 300
CLUSTER = whole("Only this cluster.", least=0)


@declared
class StoreArguments(TypedDict, total=False):
    wait: Annotated[float | None, WAIT]


@declared
class WorkerArguments(TypedDict, total=False):
    jobs: Annotated[int | None, whole("Processes to work in.", default_note="one per core; 1 for translate")]
    scheduler: Annotated[
        str | None, Option("Do the work on this Dask cluster.", lambda address: address, metavar="ADDRESS")
    ]


@declared
class RunArguments(TypedDict, total=False):
    run: Annotated[int | None, whole("The run.", default_note="the latest")]


@declared
class TopArguments(TypedDict, total=False):
    top: Annotated[int | None, whole("Only the N largest clusters.")]


@declared
class AddArguments(ReadArguments, WorkerArguments, total=False):
    on_conflict: Annotated[
        str | None,
        choice(
            "When a name comes again with another text.", ("report", "replace", "keep-both"), default="report"
        ),
    ]


@declared
class IngestArguments(AddArguments, total=False):
    folders_as_topics: Annotated[bool | None, switch("Take each file's or feed's folder as its topic.")]
    full_text: Annotated[bool | None, switch("Fetch the page of each new item of a feed, for its full text.")]
    fetch_timeout: Annotated[
        float | None,
        number("How long one download may take.", 0, 86_400, above=True, metavar="SECONDS", default=30),
    ]
    connections: Annotated[int | None, whole("The most downloads at once.", default=32)]


@declared
class TranslateArguments(TranslatorArguments, FilterArguments, WorkerArguments, total=False):
    translator: Annotated[str | None, path("A hub name or folder, or the endpoint's model.", "MODEL")]
    include_supplied: Annotated[bool | None, switch("Also sentences that came with a translation.")]
    to: Annotated[
        str | None,
        choice("Into Chinese from English, or into English from Chinese.", ("zh", "en"), default="zh"),
    ]
    skip_titles: Annotated[bool | None, switch("Only sentences, and no titles.")]
    picked: Annotated[bool | None, switch("Only the sentences in a run's summaries.")]
    run: Annotated[int | None, whole("The run for --picked.", default_note="the latest")]


@declared
class ReaderArguments(TranslatorArguments, total=False):
    translate: Annotated[bool | None, switch("Translate what is shown into the language of --lang.")]
    translator: Annotated[str | None, options_of(TranslateArguments)["translator"]]


@declared
class TrackArguments(WorkerArguments, total=False):
    rebuild: Annotated[bool | None, switch("Group everything afresh, keeping corrections and most ids.")]
    glossary: Annotated[PathLike | None, GLOSSARY]


@declared
class BriefArguments(IngestArguments, FilterArguments, ModelArguments, ReaderArguments, total=False):
    words: Annotated[int | None, whole("The most words for each entry.", default=WORDS)]
    top: Annotated[
        int | None,
        whole(
            "Full entries for so many stories; the rest are listed.",
            default_note=f"{TOP}; all with --watched",
        ),
    ]
    lang: Annotated[str | None, options_of(RankArguments)["lang"]]
    glossary: Annotated[PathLike | None, options_of(RankArguments)["glossary"]]
    title: Annotated[str | None, text("What stands at its head.")]
    name: Annotated[
        str | None, text("A separate series, which remembers its --topic, --match and --entity.", "NAME")
    ]
    watched: Annotated[bool | None, switch("Only what is new about the watchlist, as the series 'watched'.")]
    number: Annotated[int | None, whole("Give a kept brief again.")]
    original: Annotated[bool | None, switch("With --number: as it was first made, without its edits.")]
    send: Annotated[
        str | Iterable[str] | None,
        several(
            text("Deliver it to this Apprise address; may be repeated.", "URL", default_note="$GRAPHSUM_SEND")
        ),
    ]
    hold: Annotated[bool | None, switch("Send nothing, so that the brief can be edited first.")]
    output: Annotated[PathLike | None, path("Write it to this file.", "FILE")]
    format: Annotated[
        str | None,
        choice("How to give it.", PAGE_FORMATS, default_note="text, or by the file's extension"),
    ]


def _headline(value: object) -> str:
    line = " ".join(value.split()) if isinstance(value, str) else ""
    if not 0 < len(line) <= LONGEST_HEADLINE:
        raise ValueError(f"some text of at most {LONGEST_HEADLINE} characters")
    return line


@declared
class EditArguments(TypedDict, total=False):
    number: Annotated[int | None, whole("The brief.", default_note="the latest")]
    name: Annotated[str | None, text("Its series.", "NAME")]
    drop: Annotated[
        int | Iterable[int] | None,
        several(whole("Take this sentence out; may be repeated.", metavar="SENTENCE_ID")),
    ]
    event: Annotated[int | None, whole("The event to change, by the id that the brief gives it.")]
    headline: Annotated[str | None, Option("Give the event this headline.", _headline, metavar="TEXT")]
    place: Annotated[int | None, whole("Move the event to this place; 1 is the top.", metavar="K")]
    hide: Annotated[bool | None, switch("Take the event out.")]
    undo: Annotated[bool | None, switch("Take back the last edit.")]
    reset: Annotated[bool | None, switch("Take back every edit, or those of the --event.")]


@declared
class ListingArguments(FilterArguments, total=False):
    event: Annotated[int | None, whole("Only this event, or its story.")]
    story: Annotated[int | None, whole("Only this story, or its events.")]
    order: Annotated[
        str | None, choice("Which come first.", ("largest", "latest", "earliest"), default="largest")
    ]
    limit: Annotated[int | None, whole("The most to list.", default=PAGE)]
    offset: Annotated[int | None, whole("How many to pass over first.", least=0, default=0)]
    lang: Annotated[str | None, choice("The language of the headlines, wherever it can be.", ("en", "zh"))]


@declared
class CompareArguments(FilterArguments, ModelArguments, ReaderArguments, total=False):
    event: Annotated[int | None, whole("Only this event.")]
    story: Annotated[int | None, whole("This story as a whole.")]
    top: Annotated[int | None, whole("The most events, the largest first.", default=10)]
    sentences: Annotated[int | None, whole("The most for each part.", default=3)]
    lang: Annotated[str | None, options_of(RankArguments)["lang"]]


@declared
class EntitiesArguments(FilterArguments, total=False):
    kind: Annotated[str | None, choice("Only those of this kind.", KINDS)]
    order: Annotated[
        str | None,
        choice("Which come first; rising is in the last week.", ("mentions", "rising"), default="mentions"),
    ]
    limit: Annotated[int | None, options_of(ListingArguments)["limit"]]
    offset: Annotated[int | None, options_of(ListingArguments)["offset"]]


@declared
class ProfileArguments(FilterArguments, ReaderArguments, total=False):
    with_: Annotated[
        str | int | None, entity_name("The sentences, or the chain, that link it with this one.")
    ]
    lang: Annotated[str | None, choice("The reader's language.", ("en", "zh"))]
    output: Annotated[PathLike | None, options_of(BriefArguments)["output"]]
    format: Annotated[str | None, options_of(BriefArguments)["format"]]


@declared
class PartArguments(TypedDict, total=False):
    document: Annotated[str | Iterable[str] | None, several(text("This document; may be repeated.", "NAME"))]
    event: Annotated[int | Iterable[int] | None, several(whole("This event; may be repeated."))]


@declared
class SplitArguments(PartArguments, total=False):
    entity: Annotated[
        str | int | Iterable[str | int] | None,
        several(entity_name("This name, or with --document its entity in those documents.")),
    ]


@declared
class MoveArguments(PartArguments, total=False):
    to: Annotated[int | None, whole("The event for the documents, or the story for the events.")]


@declared
class MergeArguments(TypedDict, total=False):
    event: Annotated[int | Iterable[int] | None, several(whole("One of the events."))]
    story: Annotated[int | Iterable[int] | None, several(whole("One of the stories."))]
    entity: Annotated[str | int | Iterable[str | int] | None, several(entity_name("One of the entities."))]


@declared
class UpdateArguments(WorkerArguments, total=False):
    update: Annotated[bool | None, switch("Extend a run with what has been ingested since.")]
    run: Annotated[int | None, whole("The run to extend.", default_note="the latest")]


@declared
class StoredRankArguments(RankArguments, UpdateArguments, total=False):
    pass


@declared
class ShowArguments(RunArguments, TopArguments, FilterArguments, total=False):
    document: Annotated[
        str | None, text("Only this document's summary, or its cluster's.", "NAME", blank=True)
    ]
    cluster: Annotated[int | None, CLUSTER]
    new: Annotated[
        bool | None, switch("Only summaries that changed since the run that it extends, or follows.")
    ]


@declared
class SummarizeArguments(RankArguments, TranslatorArguments, IngestArguments, total=False):
    pass


@declared
class RougeArguments(TypedDict, total=False):
    stem: Annotated[bool | None, switch("Whether to stem English words.", default=True)]
    limit: Annotated[int | None, whole("Cut summaries, in pick order, and references at N words.")]
    unit: Annotated[
        str | None, choice("What Chinese is scored and cut by.", ("word", "char"), default="word")
    ]


@declared
class ComparisonArguments(RougeArguments, total=False):
    against: Annotated[int | None, whole("Compare with this run by a paired test.")]


@declared
class EvaluateArguments(ComparisonArguments, total=False):
    run: Annotated[
        int | Iterable[int] | None,
        several(whole("The run; repeat it for one table of several.", default_note="the latest")),
    ]


@declared
class TimelineEvaluationArguments(TypedDict, total=False):
    timeline: Annotated[
        PathLike | None, path("Score this timeline, in JSON or JSON Lines, and no run.", "FILE")
    ]
    topic: Annotated[str | None, text("Whose reference timelines, where a file has several topics.", "TOPIC")]


@declared
class SearchArguments(FilterArguments, total=False):
    run: Annotated[int | None, whole("Search this run's documents.", default_note="the current ones")]
    limit: Annotated[int | None, whole("The most hits to give.", default=20)]
    offset: Annotated[int | None, whole("How many to pass over first.", least=0, default=0)]
    per: Annotated[
        str | None,
        choice(
            "Give only the best hit of each document or story.",
            ("sentence", "document", "story"),
            default="sentence",
        ),
    ]
    across_languages: Annotated[bool | None, switch("Also find English words in Chinese, and the reverse.")]
    glossary: Annotated[PathLike | None, GLOSSARY]


@declared
class AskArguments(BudgetArguments, FilterArguments, ModelArguments, ReaderArguments, total=False):
    lang: Annotated[str | None, options_of(MethodArguments)["lang"]]
    glossary: Annotated[PathLike | None, options_of(RankArguments)["glossary"]]
    story: Annotated[int | None, whole("Answer from this story's documents.")]
    document: Annotated[
        str | Iterable[str] | None, several(text("Answer from this document; may be repeated.", "NAME"))
    ]


@declared
class TimelineArguments(FilterArguments, ModelArguments, ReaderArguments, total=False):
    story: Annotated[int | None, whole("This story's documents.")]
    query: Annotated[str | None, text("The documents on this subject, which need not hold every word.")]
    days: Annotated[int | None, whole("The most entries.", default_note="to fit the story")]
    sentences: Annotated[int | None, whole("The most sentences in each.", default_note="to fit the story")]
    lang: Annotated[str | None, options_of(RankArguments)["lang"]]
    glossary: Annotated[PathLike | None, GLOSSARY]
    title: Annotated[str | None, options_of(BriefArguments)["title"]]
    output: Annotated[PathLike | None, options_of(BriefArguments)["output"]]
    format: Annotated[str | None, options_of(BriefArguments)["format"]]


@declared
class ServeArguments(ModelArguments, total=False):
    host: Annotated[
        str | None, text("Where to listen. Any but loopback needs a token.", "ADDRESS", default="127.0.0.1")
    ]
    port: Annotated[int | None, whole("The port; 0 picks a free one.", least=0, default=8000)]
    token: Annotated[
        str | None, text("What every reader must give.", "SECRET", default_note="$GRAPHSUM_TOKEN, else none")
    ]
    allow_host: Annotated[
        str | Iterable[str] | None,
        several(text("Also answer under this name, given a token; may be repeated.", "NAME")),
    ]
    edit: Annotated[
        bool | None, switch("Let the browser edit briefs, make corrections and keep the watchlist.")
    ]
    time_limit: Annotated[
        float | None,
        number("How long a request may take.", 0, 3600, above=True, metavar="SECONDS", default=15),
    ]


@declared
class ReportArguments(RunArguments, FilterArguments, total=False):
    top: Annotated[int | None, whole("Only the N largest stories.", default_note="50")]
    title: Annotated[str | None, text("The heading of the page.", default="Report")]


@declared
class ExportArguments(RunArguments, TopArguments, FilterArguments, total=False):
    entities: Annotated[
        bool | None, switch("The graph of people, organisations and places; --top counts them.")
    ]
    cluster: Annotated[int | None, CLUSTER]
    format: Annotated[
        str | None, choice("What to write.", EXPORT_FORMATS, default_note="by the file's extension")
    ]


@declared
class RemoveArguments(DateArguments, total=False):
    run: Annotated[int | Iterable[int] | None, several(whole("This run; may be repeated."))]
    keep_runs: Annotated[int | None, whole("Every run but the newest N.", least=0)]
    document: Annotated[str | Iterable[str] | None, several(text("This document; may be repeated.", "NAME"))]
    source: Annotated[
        PathLike | Iterable[PathLike] | None,
        several(path("Documents from this file or folder; may be repeated.")),
    ]
    vacuum: Annotated[bool | None, switch("Give the free space back; also works alone.")]
