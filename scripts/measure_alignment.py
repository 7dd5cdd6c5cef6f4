"""Measure the sentence aligner on corpora whose sentences and translations are known.

Usage: python scripts/measure_alignment.py DATA_FOLDER [CORPUS...]
"""

import argparse
import json
import time
from itertools import accumulate
from pathlib import Path

from graphsum.model.errors import TranslationError
from graphsum.translation.alignment import align


def squeezed(text):
    return "".join(text.split())


def running_text(record):
    return " ".join(record["sentences"]), "".join(record["translations"])


def try_align(english, chinese):
    try:
        return align(english, chinese)
    except TranslationError:
        return None


def count_right(record, english, aligned):
    """The gold sentences with exactly their own translation: alone, and in a span shared with others.

    Gold and output are cut wherever both end a sentence; a stretch is right if its Chinese is the same.
    """
    gold_ends = accumulate(len(squeezed(sentence)) for sentence in record["sentences"])
    sentences_before = {end: count for count, end in enumerate(gold_ends, 1)}
    alone = shared = first = position = 0
    chinese = ""
    for item in aligned or ():
        position += len(squeezed(english[item.start : item.end]))
        chinese += item.translation or ""
        if last := sentences_before.get(position):
            if squeezed(chinese) == squeezed("".join(record["translations"][first:last])):
                alone += last - first == 1
                shared += (last - first) * (last - first > 1)
            first, chinese = last, ""
    return alone, shared


def accuracy(records):
    alone = shared = refused = 0
    for record in records:
        english, chinese = running_text(record)
        aligned = try_align(english, chinese)
        right = count_right(record, english, aligned)
        alone, shared, refused = alone + right[0], shared + right[1], refused + (aligned is None)
    total = sum(len(record["sentences"]) for record in records)
    return (
        f"{alone / total:.1%} of {total} sentences right alone, {shared / total:.1%} more in a shared span; "
        f"{refused} of {len(records)} pairs refused"
    )


def mismatches(records):
    """Each English text against the Chinese of the article nearest to it in length, or on its topic."""
    texts = [running_text(record) for record in records]
    by_length = sorted(texts, key=lambda pair: len(pair[0]))
    nearest = [(pair[0], by_length[index - 1 if index else 1][1]) for index, pair in enumerate(by_length)]
    same_topic = [
        (running_text(one)[0], running_text(other)[1])
        for one in records
        for other in records
        if one is not other and "topic" in one and one["topic"] == other.get("topic")
    ]
    for name, pairs in (("nearest in length", nearest), ("same topic", same_topic)):
        if pairs:
            refused = sum(try_align(*pair) is None for pair in pairs)
            yield f"wrong article, {name}: {refused} of {len(pairs)} refused"


def without_middle_translation(record):
    translations = list(record["translations"])
    translations[len(translations) // 2] = ""
    return record | {"translations": translations}


def omissions(records):
    damaged = [without_middle_translation(record) for record in records]
    noticed = 0
    for record in damaged:
        english, chinese = running_text(record)
        omitted = record["sentences"][len(record["sentences"]) // 2]
        untranslated = [
            english[a.start : a.end] for a in try_align(english, chinese) or () if not a.translation
        ]
        noticed += squeezed(omitted) == squeezed("".join(untranslated))
    return f"{accuracy(damaged)}; {noticed} omissions marked exactly"


def as_book(records, copies):
    return {
        key: [s for record in records for s in record[key]] * copies for key in ("sentences", "translations")
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("corpora", nargs="*", default=["wmt-news.jsonl", "ntrex.jsonl"])
    arguments = parser.parse_args()
    for name in arguments.corpora:
        with (arguments.data / name).open(encoding="utf-8") as lines:
            records = [json.loads(line) for line in lines]
        print(name)
        print(f"  articles: {accuracy(records)}")
        print(f"  one translation removed from each: {omissions(records)}")
        for line in mismatches(records):
            print(f"  {line}")
        for copies in (1, 4):
            started = time.process_time()
            result = accuracy([as_book(records, copies)])
            print(f"  all as one text x{copies}: {result}; {time.process_time() - started:.1f} s of CPU")


if __name__ == "__main__":
    main()
