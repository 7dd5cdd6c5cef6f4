"""Pairs that look like a change, each with whether it is one."""

import random
import re
import zlib
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

from claims import planting, written
from claims.boosting import Row
from claims.pairs import copies, own_pairs, statements_in
from claims.streams import may_fit_changes, records_of, reports_of
from graphsum.claims.changes import WORTH_A_LOOK, change_features, is_version
from graphsum.claims.features import Statement, contrast
from graphsum.claims.judgement import DICTIONARY, judge_by_words
from graphsum.claims.reading import claim_of

LABELS = Path(__file__).parents[1] / "labels" / "changes.tsv"
_TOLL = re.compile(r"\b(?:kill|dead|died|toll)|死亡|遇难")
_WEIGHTS = {"real": 1, "late": 1, "elsewhere": 0.5, "raised": 0.4, "planted": 0.5, "written": 1}
# The features that can only speak for a change, and those that can only speak against one.
_FOR = """revises reverses odds is_version dead_rose injured_rose same_toll same_unit same_counted
    same_before same_after old_context_held names_old_figure same_frame held_by_both new_held old_held
    same_order same_setting same_heading is_a_little_higher is_higher new_is_headlined old_is_headlined
    is_same_toll new_since old_since new_is_running old_is_running corrects new_heading_restated new_tally
    old_tally opposed_in_place is_edit""".split()
_AGAINST = """dead_fell dead_stands is_of_another_size was_reached new_article_has_old old_article_has_new
    each_of_its_own_day other_day other_period months_apart is_masked new_dated old_dated year_in_one
    respelt settings_of_their_own_days setting_names_differ new_strangers old_strangers dead_in_one
    unit_differs""".split()


class Example(NamedTuple):
    new: Statement
    old: Statement
    is_change: bool
    kind: str
    group: int | None = None
    """Its topic, or else its week."""


def labelled_changes(data):
    """Model-labelled: `y` for a change, `n` for none, and `b` for a count that was out of date when it came.

    Undated pairs were chosen with the higher figure as the new one.
    """
    topics = {r["id"]: r["topic"] for name in ("dtels-zh", "timeline17") for r in records_of(data, name)}
    for new, old, label in statements_in(data, LABELS):
        group = _group_of(topics.get(new.article, new.day // 7 if new.day else new.text[:1]))
        if new.day is None:
            new, old = new._replace(day=2), old._replace(day=1)
        yield Example(new, old, label == "y", "late" if label == "b" else "real", group)


def elsewhere(examples):
    """Real changes, of which the new report is made one of another place or firm."""
    chance = random.Random(0)
    for new, old, is_change, _, group in examples:
        if (
            is_change
            and chance.random() < 0.4
            and (texts := planting.moved([new.text, *new.setting], chance))
        ):
            yield Example(
                new._replace(text=texts[0], setting=tuple(texts[1:])), old, False, "elsewhere", group
            )


def raised_tolls(data):
    """Two reports of one topic that give the same toll, of which one is then given a higher one."""
    chance = random.Random(0)
    for name in ("multinews", "duc2006", "duc2001-train", "qa-rgb-zh-docs", "dtels-zh"):
        records = [
            record | {"text": record["text"][:1200]}
            for record in records_of(data, name)
            if _TOLL.search(record["text"][:1200]) and (name != "dtels-zh" or may_fit_changes(record))
        ]
        topics, reports = {r["id"]: r.get("topic", r["id"][:3]) for r in records}, reports_of(records)
        tolls = defaultdict(list)
        for row, text in enumerate(reports.texts):
            for toll in sorted(claim_of(text).amounts) if _TOLL.search(text) and len(text) < 400 else ():
                if toll.is_toll and toll.value.isdigit() and int(toll.value) > 5 and toll.value in text:
                    own = reports.statement(row)
                    tolls[topics[own.article], toll.value, toll.unit].append(own)
        for (topic, value, _), own in tolls.items():
            for _ in range(min(len(own) - 1, 3)):
                new, old = chance.sample(own, 2)
                higher = str(
                    int(int(value) * chance.choice([1, 1.1, 1.3, 1.6, 2, 3, 5])) + chance.randint(1, 4)
                )
                text, *setting = (
                    re.sub(rf"(?<!\d){value}(?!\d)", higher, t) for t in (new.text, *new.setting)
                )
                if new.article != old.article:
                    new = new._replace(
                        text=text, setting=tuple(setting), day=1 + chance.choice([0, 1, 1, 1, 2, 3])
                    )
                    yield Example(new, old._replace(day=1), True, "raised", _group_of(topic))


def _group_of(topic):
    return zlib.crc32(str(topic).encode())


def planted_changes(pairs):
    """A planted change counts only in a version of the article: elsewhere it may be one of a series."""
    chance = random.Random(0)
    for new, old, allowed, _ in pairs:
        if (is_change := set(allowed) <= set("rx")) <= is_version(new, old):
            yield Example(new, old, is_change, "planted")
        if allowed == "s" and (text := planting.misspelt(old.text, chance)):
            yield Example(new._replace(text=text), old, False, "planted")


def written_changes(data):
    chance = random.Random(0)
    for new, old, allowed, _ in own_pairs(data):
        is_change = set(allowed) <= set("rx")
        if judge_by_words(new, old, None).renames and is_change:
            # Another name is a correction only in an edit.
            new, old = (each._replace(article="edited", day=None) for each in (new, old))
        yield Example(new, old, is_change, "written")
    for new, old, is_change in written.lookalikes(chance):
        has_titles = chance.random() < 0.25
        settings = [(text[: len(text) * 2 // 3],) * has_titles for text in (new, old)]
        days = chance.choice([10, 15, 20] if is_change and "has risen" in new else [1, 1, 2])
        yield Example(*map(Statement, (new, old), (1 + days, 1), settings), is_change, "written")
    for *texts, is_change in written.edits(chance):
        yield Example(*(Statement(text, article="edited") for text in texts), is_change, "written")
    for *pair, is_change in written.subjects(chance):
        new, old = (Statement(text, day, (title,)) for (text, title), day in zip(pair, (2, 1), strict=True))
        yield Example(new, old, is_change, "written")


def rows_of(examples):
    """Those that a brief would look at. A large topic weighs less, lest the trees learn its ways."""
    sizes = Counter(example.group for example in examples)
    for number, (new, old, is_change, kind, group) in enumerate(examples):
        if (by_words := judge_by_words(new, old, None)).overturns >= WORTH_A_LOOK:
            features = change_features(new, old, contrast(new, old, DICTIONARY), by_words)
            weight = _WEIGHTS[kind] * (1 if group is None else min(1, (150 / sizes[group]) ** 0.5))
            yield Row(features, is_change, number if group is None else group, weight, kind)


def change_rows(data):
    real = list(labelled_changes(data))
    derived = [*elsewhere(real), *raised_tolls(data), *planted_changes(copies(data)), *written_changes(data)]
    return list(rows_of(real + derived))


def sign_of(feature):
    is_against = feature in _AGAINST or any(part in feature for part in ("lacking", "is_part", "periodic"))
    return 1 if feature in _FOR else -1 if is_against else 0
