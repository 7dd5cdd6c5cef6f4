"""Writes the 30 largest stories of the period of a stream that has no labels, for a blind judge.

python scripts/judge_stories.py DATA STORES wire [--seed N]     # STORES is a folder for the tracked sets
"""

import argparse
import random
from pathlib import Path

from fit_stories import tracked

from graphsum import Store

STORIES, TITLES = 30, 24
INSTRUCTIONS = """Below are stories that a program found in a stream of news, in random order.
Each has its headline, which is one of its articles' titles, and its articles by date (of a large story, a
random sample). Judge each on two counts.

- `coherent`: at least four articles in five are about one happening, affair or running series, with its
  causes, consequences and reactions. Sharing only a country, a company or a person is not enough.
- `right`: the headline states a happening, is typical of the story rather than of a side angle, and is not
  made untrue by later articles.

Answer with a line for each: its number, `coherent` or `mixed`, `right` or `wrong`, and why.
"""


def write(path: Path, chance: random.Random) -> None:
    print(INSTRUCTIONS)
    with Store(path) as store:
        largest = list(
            store.sql(f"SELECT id, headline FROM stories ORDER BY documents DESC, id LIMIT {STORIES}")
        )
        for number, (story, headline) in enumerate(chance.sample(largest, len(largest)), 1):
            articles = store.sql(
                f"""SELECT date, coalesce(title, substr(text, 1, 80))
                FROM event_documents JOIN documents ON id = document_id WHERE story_id = {story}"""
            )
            print(f"## {number}. {headline} ({len(articles)} articles)\n")
            shown = chance.sample(list(articles), min(len(articles), TITLES))
            for date, title in sorted((date or "", " ".join(title.split())) for date, title in shown):
                print(f"- {date[:10]} {title}")
            print()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("stores", type=Path)
    parser.add_argument("stream")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    options.stores.mkdir(parents=True, exist_ok=True)
    write(tracked(options.data, options.stores, options.stream, judged=True), random.Random(options.seed))
