"""Pairs of sentences, each with the relations that its label allows. Part of each set is held out."""

import csv
import random
import re
import zlib
from collections import defaultdict
from functools import cache
from itertools import islice, pairwise, takewhile
from operator import eq
from pathlib import Path
from typing import NamedTuple

from claims import planting, written
from claims.streams import STREAMS, days_of, is_fitted, records_of, reports_of
from graphsum.claims.amounts import may_give_toll
from graphsum.claims.features import Statement
from graphsum.text.characters import has_han

LABELS = Path(__file__).with_name("labels.tsv")
LETTERS = dict(zip("sarxfu", ["same", "adds", "revises", "reverses", "follows", "unrelated"], strict=True))


class Pair(NamedTuple):
    new: Statement
    old: Statement
    allowed: str
    """The letters of the relations."""
    is_held_out: bool


def _plain(new, old, allowed, is_held_out):
    return Pair(Statement(new), Statement(old), allowed, is_held_out)


def _planted(new, old, chance, is_held_out):
    """From two statements of the same fact."""
    changes = (
        (planting.changed_figure(new.text, chance, old.text), "r"),
        (planting.denied(new.text, chance), "x"),
        (planting.opposite(new.text, chance), "x"),
    )
    for text, allowed in changes:
        if text and (allowed == "r" or chance.random() < 0.6):
            pair = new._replace(text=text), old
            yield Pair(*pair[:: chance.choice([1, -1]) if new.day is None else 1], allowed, is_held_out)


def _by_score(score):
    """Of the scale from 0 to 5 of the STS sets."""
    return "s" if score >= 4.6 else "sa" if score >= 3.8 else "arxf" if score > 2.4 else "rxfu"


def paraphrases(data):
    chance = random.Random(0)
    for record in records_of(data, "pairs-mrpc")[::3]:
        is_held_out = record["split"] != "train"
        yield _plain(record["a"], record["b"], "sa" if record["same"] else "arxfu", is_held_out)
    for record in records_of(data, "pairs-sts-news"):
        pair = _plain(record["a"], record["b"], _by_score(record["score"]), "2016" in record["source"])
        if chance.random() < 0.6:
            yield pair
        if record["score"] >= 4:
            yield from _planted(pair.new, pair.old, chance, pair.is_held_out)


def entailments(data):
    allowed = {"entailment": "s", "contradiction": "rxf", "neutral": "af", "not_entailment": "arxfu"}
    for name, step in (("pairs-rte", 3), ("pairs-fever-symmetric", 2), ("pairs-ocnli", 3)):
        for record in [r for r in records_of(data, name) if r.get("genre", "news") in ("news", "gov")][
            ::step
        ]:
            if record["label"] in allowed:
                is_held_out = zlib.crc32(record["a"].encode()) % 5 == 0
                yield _plain(record["b"], record["a"], allowed[record["label"]], is_held_out)


def chinese_scores(data):
    """The news of the STS benchmark, whose captions are short, in Chinese and across the languages."""
    for number, record in enumerate(r for r in records_of(data, "pairs-stsb-en-zh") if len(r["a"]) > 60):
        texts = [("a_zh", "b_zh"), ("a", "b_zh"), ("a_zh", "b_zh"), ("a_zh", "b")][number % 4]
        yield _plain(*map(record.get, texts), _by_score(record["score"]), record["split"] == "test")


def translated_articles(data):
    """Each article's sentences in both languages, and whether it is held out."""
    for name in ("ntrex", "wmt-news"):
        for record in records_of(data, name):
            sentences = list(zip(record["sentences"], record["translations"], strict=True))
            yield sentences, name == "ntrex" and not is_fitted(record["id"])


def translations(data):
    chance, before = random.Random(0), []
    for sentences, is_held_out in translated_articles(data):
        sentences = sentences[:24]
        for (english, chinese), following in pairwise(sentences):
            step = chance.choice([1, -1])
            yield _plain(*(english, chinese)[::step], "s", is_held_out)
            sides = (Statement(english), Statement(chinese))[:: chance.choice([1, -1])]
            yield from _planted(*sides, chance, is_held_out)
            others = [other for other in sentences if other[0] != english]
            near = max(
                others, key=lambda other: len({*other[0].split()} & {*english.split()}) / len(other[0]) ** 0.5
            )
            yield _plain(*(english, near[1])[::step], "afu", is_held_out)
            if (luck := chance.random()) < 0.15 and before:
                yield _plain(*(english, chance.choice(before)[1])[::step], "u", is_held_out)
            elif luck < 0.3:
                yield Pair(Statement(english), Statement(chinese, sequel=following[1]), "s", is_held_out)
            elif luck < 0.45:
                yield _plain(f"{english} {following[0]}", chinese, "a", is_held_out)
            elif luck < 0.7:
                yield _plain(*(english, following[1])[::step], "f", is_held_out)
        before = sentences


@cache
def copies(data):
    """Sentences of the streams beside altered copies, in another article or in an edit of their own."""
    chance, pairs = random.Random(0), []
    for stream in STREAMS:
        records = [record for day in days_of(data, stream, held_out=False) for record in day]
        reports = reports_of(chance.sample(records, 450 if stream == "dtels-zh" else 130))
        for article in range(len(reports.articles)):
            rows = [r for r in range(*reports.offsets[article : article + 2]) if reports.is_prose[r]]
            for row in dict.fromkeys(rows[:1] + chance.sample(rows, min(len(rows), 1))):
                later = tuple(reports.texts[other] for other in rows[3:6] if other != row)
                pairs += _copies(reports.statement(row), later, chance, article % 5 == 0)
    return pairs


def _copies(old, later, chance, is_held_out):
    old = old._replace(setting=(), day=chance.choice([old.day, None])) if chance.random() < 0.25 else old

    def copy(text):
        if not old.setting:
            return old._replace(text=text, article=None)
        name = chance.choice([old.article, "", "", ""])
        setting = chance.choice([old.setting] * 3 + [old.setting[:1], old.setting[1:], later])
        return old._replace(
            text=text, day=old.day + chance.choice([0, 1, 1, 2]), article=name, setting=setting
        )

    yield from _planted(copy(old.text), old, chance, is_held_out)
    if later and chance.random() < 0.5:
        # The change may come with more words.
        joint, more = "，" if has_han(old.text) else ", as ", chance.choice(later)[: len(old.text)]
        for pair in [*_planted(old._replace(day=1), old, chance, False), Pair(old, old, "a", False)]:
            yield Pair(copy(pair.new.text[:-1] + joint + more), old, pair.allowed, is_held_out)
    if text := planting.renamed(old.text, chance):
        yield Pair(copy(text), old, "x", is_held_out)
    # With another figure and another subject or time, it is the next report of a kind.
    if figured := planting.changed_figure(old.text, chance):
        for text in filter(
            None, [planting.redated(figured, chance), planting.renamed(figured, chance, (0, 1, 2))]
        ):
            yield Pair(copy(text)._replace(article=None), old, "fu", is_held_out)
    if text := planting.reworded(old.text, chance):
        yield Pair(copy(text), old, "s", is_held_out)
    if (text := planting.shortened(old.text, chance)) and chance.random() < 0.5:
        yield Pair(copy(text), old, "s", is_held_out)
        yield Pair(copy(old.text), old._replace(text=text), "a", is_held_out)


def neighbours(data):
    """Sentences that are alike, without labels. Tolls apart, hardly any overturns the other."""
    chance = random.Random(0)
    for stream in STREAMS:
        records = [record for day in days_of(data, stream, held_out=False) for record in day]
        for start in range(0, len(records), 500):
            reports = reports_of(records[start : start + 500])
            rows = [
                row
                for row in reports.is_prose.nonzero()[0].tolist()
                if row - reports.offsets[reports.owners[row]] < 12
            ]
            for row in chance.sample(rows, min(len(rows), 600)):
                others = (
                    old
                    for old in reports.everything.alike(row)[:4]
                    if reports.owners[old] < reports.owners[row]
                )
                for old in islice(others, 2):
                    if not (may_give_toll(reports.texts[row]) and may_give_toll(reports.texts[old])):
                        yield Pair(reports.statement(row), reports.statement(old), "safu", row % 5 == 0)


def own_pairs(_):
    chance = random.Random(0)
    for new, old, allowed in [
        *written.tolls(chance),
        *written.steps(chance),
        *written.names(chance),
        *written.figures(chance),
        *list(written.reversals()) * 6,
    ]:
        # Half have a title, which shares no more with the other's than the sentences do.
        settings = (
            [(text[: len(text) * 2 // 3],) for text in (new, old)] if chance.random() < 0.5 else [(), ()]
        )
        days = 1 + chance.choice([10, 14, 30, 300] if allowed == "fu" else [0, 1, 1, 2, 3]), 1
        yield Pair(*map(Statement, (new, old), days, settings), allowed, False)


def key_of(sentence):
    return f"{zlib.crc32(sentence.encode()):08x}"


def statements_in(data, path):
    """The pairs of a file of labels, in which a sentence is named by its record and a checksum."""
    rows = defaultdict(list)
    with path.open(encoding="utf-8") as lines:
        for stream, *row in csv.reader(lines, delimiter="\t"):
            rows[stream].append(row)
    for stream, own in rows.items():
        names = {name for row in own for name in (row[0], row[2])}
        reports = reports_of([record for record in records_of(data, stream) if record["id"] in names])
        places = {
            (reports.articles[owner].name, key_of(text)): row
            for row, (owner, text) in reversed(
                list(enumerate(zip(reports.owners, reports.texts, strict=True)))
            )
        }
        for new_name, new, old_name, old, label in own:
            if (new_name, new) in places and (old_name, old) in places:
                yield *(reports.statement(places[key]) for key in ((new_name, new), (old_name, old))), label


@cache
def labelled(data):
    """Real pairs, model-labelled."""
    pairs = statements_in(data, LABELS)
    return [Pair(*pair, zlib.crc32(pair[0].article.encode()) % 5 == 0) for pair in pairs]


def planted_in_labelled(data):
    """Real pairs of one fact, in which the new sentence is changed at a word that the old one has too."""
    chance = random.Random(0)
    for pair in labelled(data):
        text = pair.new.text
        for _ in range(4 if set(pair.allowed) <= set("sa") else 0):
            for changed in _planted(
                pair.new._replace(day=pair.old.day + 1), pair.old, chance, pair.is_held_out
            ):
                start = sum(1 for _ in takewhile(bool, map(eq, text, changed.new.text)))
                at = text[start : start + 3] if has_han(text) else text[start : start + 16]
                words = re.findall(r"[a-z]{4,}|[^\x00-\x7f]{2}", at)
                if changed.allowed == "x" and words and all(word in pair.old.text for word in words):
                    yield changed


SETS = {
    paraphrases: 1,
    entailments: 0.4,
    chinese_scores: 0.6,
    translations: 1,
    copies: 1.5,
    neighbours: 1,
    own_pairs: 2,
    labelled: 6,
    planted_in_labelled: 1.5,
}
"""With the weight of a pair."""
