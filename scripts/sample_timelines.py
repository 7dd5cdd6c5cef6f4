"""Prints a random sample of timelines, with the headlines that they draw on, for a blind judge.

The stories are the queries in labels/timeline_stories.tsv that are marked "held". Nothing was fitted on them.
Those marked "judged" were in an earlier sample.
"""

import argparse
import logging
import random
from pathlib import Path

import numpy as np
from fit_developments import read_table, store_of

from graphsum.model.filters import Filters
from graphsum.output.timelines import timeline_lines
from graphsum.pipeline.timeline import Request, gather_evidence

SIZE, MOST_HEADLINES, FEWEST_ARTICLES = 10, 45, 4
INSTRUCTIONS = """\
# Timelines

Each timeline answers a query on an archive of news. Its entries are sentences copied from the articles,
each under the day on which it happened. Headlines of the articles found follow it, with their dates, which
the archive sometimes has wrong. The archive may have only part of a story, and its text has its own
misprints.

Label each FIT if an editor would forward it unedited, and otherwise UNFIT with the main cause. A fit one:

- tells how the story began, its main turns and where it stands, as far as the archive has them;
- has no entry on another story, and no aside from years before;
- has entries that can be understood from the timeline's title and the entries before them;
- does not tell one fact twice, and has no entry under a plainly wrong day;
- does not credit a first report where the headlines show an earlier report of that fact.

Give a line for each timeline, and then the number that are fit.
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("stores", type=Path, metavar="STORES", help="a folder to keep the sets' stores in")
    parser.add_argument("--lang", choices=("en", "zh"), required=True)
    parser.add_argument("--seed", type=int, required=True)
    given = parser.parse_args()
    logging.disable(logging.WARNING)
    held = [story for story in read_table("timeline_stories.tsv") if story["use"] == "held"]
    stories = [story for story in held if story["set"].endswith("-zh") == (given.lang == "zh")]
    random.Random(given.seed).shuffle(stories)
    print(INSTRUCTIONS)
    shown = 0
    for story in stories:
        store = store_of(given.data, given.stores, story["set"])
        with store._database.reading() as session:
            evidence = gather_evidence(session, Request(Filters(), query=story["query"]))
        about = [] if evidence is None else np.flatnonzero(evidence.is_about).tolist()
        if len(about) < FEWEST_ARTICLES:
            print(f"(Not to be judged: the archive has {len(about)} articles on “{story['query']}”.)\n")
            continue
        shown += 1
        lines = timeline_lines(store.timeline(query=story["query"]), "text")
        print(f"## {shown}. {story['query']}\n\n```", *lines, "```\n\nHeadlines:\n", sep="\n")
        for place in np.unique(np.linspace(0, len(about) - 1, MOST_HEADLINES, dtype=int)):
            article = evidence.articles[about[place]]
            print(f"- {article.date[:16]} {article.title}")
        print()
        if shown == SIZE:
            break


if __name__ == "__main__":
    main()
