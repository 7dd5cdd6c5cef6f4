"""Prints a random sample of summaries of several articles, with their sources, for a blind judge.

Half are of DUC2001's test topics, and half of the held-out half of Multi-News.
"""

import argparse
import logging
import random
from collections import defaultdict
from pathlib import Path

from summary_sets import read_half, read_records

from graphsum import summarize

EACH, OPENING_WORDS = 10, 60
INSTRUCTIONS = """\
# Summaries of several articles

Each summary is made of sentences copied from the articles under it, of which the openings are shown.
Label each FIT if an editor would forward it unedited, and otherwise UNFIT with the main cause. A fit summary:

- opens on a main fact of its articles, in a sentence that needs nothing before it;
- has no reference that a reader cannot resolve, and does not mislead by what it puts side by side;
- has no caption, notice or other residue of a page, and no preview of something whose outcome it knows;
- does not say one thing twice.

Give a line for each summary, and then the number that are fit in each set.
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--skip", nargs="*", default=[], metavar="TOPIC", help="topics that have been read")
    arguments = parser.parse_args()
    logging.disable(logging.WARNING)
    chance = random.Random(arguments.seed)
    print(INSTRUCTIONS)
    for name, records in (
        ("duc2001", read_records(arguments.data, "duc2001")),
        ("multinews", read_half(arguments.data, "multinews", held_out=True)),
    ):
        topics = defaultdict(list)
        for record in records:
            topics[record["topic"]].append({k: record[k] for k in ("id", "title", "text") if k in record})
        unread = [topic for topic, own in topics.items() if len(own) > 1 and topic not in arguments.skip]
        for topic in chance.sample(unread, EACH):
            summary = summarize(topics[topic], per="cluster", clustering="one", words=100)[0]
            print(f"## {name} {topic}\n\n{' '.join(summary.text.split())}\n\nSources:\n")
            for record in topics[topic]:
                print(f"- {record.get('title', '')}: {' '.join(record['text'].split()[:OPENING_WORDS])} …")
            print()


if __name__ == "__main__":
    main()
