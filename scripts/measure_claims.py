"""Measures what briefs and comparisons assert, on data that the judgement was not fitted on.

python scripts/measure_claims.py DATA_FOLDER planted|translations
python scripts/measure_claims.py DATA_FOLDER samples --seed N --into FOLDER [--changes] [--read SAMPLE ...]
"""

import argparse
import random
import re
from collections import Counter, defaultdict
from itertools import zip_longest
from pathlib import Path

from claims import planting
from claims.streams import STREAMS, days_of, is_fitted, records_of

from graphsum import Store

PLANTED, LONG_BRIEF, OPENING_BYTES = 30, 60, 1200
CHANGES = {
    "revision": [planting.changed_figure],
    "reversal": [planting.denied, planting.opposite, planting.renamed],
}
INSTRUCTIONS = {
    "earlier-reports": """
A news brief showed each NEW sentence as changing the EARLIER one. Answer `yes` if it really revises or
reverses it: both speak of the same quantity or question of the same happening, and the new one gives
another figure, date or name, or says the opposite. Answer `no` if they are about different things,
periods or issues of a series, or if they agree.""",
    "entries": """
Each item is an entry of a daily news brief. BEFORE lists what the reader's earlier briefs said of the
same story. Answer `twice` if two of the TOLD sentences tell the same main fact, `old` if a TOLD
sentence's main fact is in BEFORE and it adds nothing of substance, and `fine` otherwise. A sentence that
gives a new fact and recalls an old one in passing is fine, and so is a changed figure.""",
    "background": """
A news brief printed each BACKGROUND sentence under the entry above it. Answer `yes` if it is about the
same matter: the same happening, or an earlier step of the same affair. Answer `no` if the two share only
a name, a place or a kind of news.""",
}
SIZES = {"earlier-reports": 60, "entries": 100, "background": 50}


def sentences_of(store):
    return [text for (text,) in store.sql("SELECT text FROM sentences ORDER BY id").rows]


def planted(data, chance):
    """An article comes again with one sentence changed: as another outlet's the next day, or as an edit."""
    counts = defaultdict(Counter)
    for lang, streams in {"en": ["wikinews", "allsides"], "zh": ["dtels-zh"]}.items():
        records = [r for stream in streams for day in days_of(data, stream, held_out=True) for r in day]
        for kind, changes in CHANGES.items():
            own = counts[f"{kind}s, {lang}"]
            while own["planted"] < PLANTED * len(changes):
                record, change = chance.choice(records), changes[own["planted"] % len(changes)]
                with Store(":memory:") as store:
                    store.add([record | {"text": record["text"][:900], "date": "2024-05-06"}])
                    old = chance.choice(sentences_of(store)[:4])
                    if (
                        not (new := change(old, chance))
                        or old not in record["text"]
                        or len(old.encode()) < 60
                    ):
                        continue
                    store.brief()
                    again = {"text": record["text"][:900].replace(old, new), "date": "2024-05-07"}
                    store.add([record | again | chance.choice([{}, {"id": "other"}])], on_conflict="replace")
                    events = store.brief().events
                is_told = any(new in event.text for event in events)
                is_paired = any(e.changes and old in [s.text for s in e.background] for e in events)
                own.update({"planted": 1, "told as news": is_told, "paired with the old": is_paired})
    return counts


def compared(english, chinese):
    with Store(":memory:") as store:
        store.add({"date": "2024-05-06", "sentences": side} for side in (english, chinese))
        if len(events := store.events()) > 1:
            store.merge(event=[event.id for event in events])
        return next(iter(store.compare(sentences=len(english))), None)


def translations(data, chance):
    """Articles of NTREX beside their translations: as they are, with a planted change, and with three cut."""
    counts = defaultdict(Counter)
    for record in records_of(data, "ntrex"):
        sides = record["sentences"], record["translations"]
        if is_fitted(record["id"]) or not (found := compared(*sides)):
            continue
        is_wrong = bool(found.differences or found.only_english or found.only_chinese)
        counts["unchanged"].update({"articles": 1, "with a difference or a one-sided fact": is_wrong})
        counts["in both"].update({"pairs": len(found.both)})
        counts["in both"]["right"] += sum(f.english.position == f.chinese.position for f in found.both)
        side, places = chance.randrange(2), chance.sample(range(len(sides[0])), len(sides[0]))
        for name, change in {"figure": planting.changed_figure, "denial": planting.denied}.items():
            changed = ((place, change(sides[side][place], chance)) for place in places)
            place, text = next((each for each in changed if each[1]), (None, None))
            if text:
                texts = [*sides[side][:place], text, *sides[side][place + 1 :]]
                found = compared(*((sides[0], texts) if side else (texts, sides[1])))
                is_found = any(d.english.position == d.chinese.position == place for d in found.differences)
                counts[name].update({"planted": 1, "found": is_found})
        if len(places) > 6:
            cut = [place for place in places if place and len(sides[0][place].split()) >= 8][:3]
            texts = [text for place, text in enumerate(sides[side]) if place not in cut]
            found = compared(*((sides[0], texts) if side else (texts, sides[1])))
            lone = {sentence.position for sentence in (found.only_english if side else found.only_chinese)}
            counts["cut"].update(
                {"sentences": len(cut), "found": len(lone & {*cut}), "false": len(lone - {*cut})}
            )
    return counts


def _opening(text):
    """Up to the first end of a sentence after so many bytes."""
    end = re.compile(r"[。！\n]|[a-z]{4}\. ").search(
        text, len(text.encode()[:OPENING_BYTES].decode(errors="ignore"))
    )
    return text[: end.end()] if end else text


def replayed(data, stream, for_changes):
    """The items of each kind that a brief a day gives. For changes, it is a long brief of short articles."""
    items, told = defaultdict(list), defaultdict(list)

    def cited(sentence):
        return f"({sentence.date[:10]}, {(sentence.title or 'untitled')[:70]}) {sentence.text}"

    with Store(":memory:") as store:
        for day in days_of(data, stream, held_out=True, for_changes=for_changes):
            store.add([r | {"text": _opening(r["text"])} for r in day] if for_changes else day, jobs=1)
            brief = store.brief(jobs=1, **({"top": LONG_BRIEF} if for_changes else {}))
            for event in (event for event in brief.events if event.sentences):
                texts = {sentence.id: sentence for sentence in (*event.sentences, *event.background)}
                items["earlier-reports"] += [
                    f"EARLIER {cited(texts[change.replaces])}\nNEW {cited(texts[change.sentence])}"
                    for change in event.changes
                ]
                lines = [f"TOLD {sentence.text}" for sentence in event.sentences]
                if event.background and not event.changes:
                    recalled = f"BACKGROUND {cited(event.background[0])}"
                    items["background"].append("\n".join([event.headline, *lines, recalled]))
                items["entries"].append("\n".join([*(f"BEFORE {t}" for t in told[event.story][-4:]), *lines]))
                told[event.story] += [sentence.text for sentence in event.sentences]
    return items


def samples(data, chance, folder, read, for_changes):
    """Drawn from the streams in turn, so that each has an equal share while it lasts."""
    seen = "".join(path.read_text("utf-8") for path in read)
    streams, counts = {stream: replayed(data, stream, for_changes) for stream in STREAMS}, {}
    for kind, size in list(SIZES.items())[: 1 if for_changes else None]:
        pools = [
            [(s, item) for item in chance.sample(own[kind], len(own[kind]))] for s, own in streams.items()
        ]
        pools = [[each for each in pool if each[1] not in seen] for pool in pools]
        drawn = [item for row in zip_longest(*pools) for item in row if item][:size]
        items = (f"## {number} ({stream})\n{item}" for number, (stream, item) in enumerate(drawn, 1))
        head = f"{INSTRUCTIONS[kind].strip()}\n\nJudge each item on its own, and give the totals."
        (folder / f"claims-{kind}.md").write_text("\n\n".join([head, *items]) + "\n", "utf-8")
        counts[kind] = {stream: len(own[kind]) for stream, own in streams.items()}
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("what", choices=["planted", "translations", "samples"])
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--into", type=Path, default=Path(), help="the folder for the samples to be judged")
    parser.add_argument("--read", type=Path, nargs="*", default=[], help="samples whose items are left out")
    parser.add_argument(
        "--changes", action="store_true", help="draw only earlier reports, from longer periods"
    )
    options = parser.parse_args()
    measure = {
        "planted": planted,
        "translations": translations,
        "samples": lambda *a: samples(*a, options.into, options.read, options.changes),
    }
    for name, counts in measure[options.what](options.data, random.Random(options.seed)).items():
        print(f"{name}: {', '.join(f'{what} {count}' for what, count in counts.items())}")


if __name__ == "__main__":
    main()
