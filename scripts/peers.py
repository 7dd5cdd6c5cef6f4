"""Summarises JSON Lines files with lede, summa or sumy, for `scripts/benchmark` to time.

sumy's own tokenizer needs a download, so it gets two regular expressions, which are also quicker.
"""

import argparse
import gzip
import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

PEERS = ("lede", "summa", "sumy-textrank", "sumy-lexrank")
WORDS = 100
CHARACTERS = 620  # lede counts these.
SENTENCES = 4  # sumy counts sentences; four come to about 100 words of news.


class PlainTokenizer:
    language = "english"
    to_sentences = staticmethod(re.compile(r"(?<=[.!?])\s+(?=[A-Z\"'`])").split)
    to_words = staticmethod(re.compile(r"[^\W\d_](?:[^\W\d_]|['-])*").findall)


def summariser(peer: str) -> Callable[[str], str]:
    if peer == "lede":
        import lede

        return lambda text: str(lede.summarize(text, max_length=CHARACTERS).summary)
    if peer == "summa":
        from summa.summarizer import summarize

        return lambda text: summarize(text, words=WORDS)

    from sumy.nlp.stemmers import Stemmer
    from sumy.parsers.plaintext import PlaintextParser
    from sumy.summarizers.lex_rank import LexRankSummarizer
    from sumy.summarizers.text_rank import TextRankSummarizer
    from sumy.utils import get_stop_words

    method = (TextRankSummarizer if peer == "sumy-textrank" else LexRankSummarizer)(Stemmer("english"))
    method.stop_words = get_stop_words("english")
    tokenizer = PlainTokenizer()
    return lambda text: " ".join(map(str, method(PlaintextParser(text, tokenizer).document, SENTENCES)))


def texts(paths: list[Path], per_topic: bool) -> Iterator[str]:
    topics = defaultdict(list)
    for path in paths:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
            for record in map(json.loads, lines):
                if per_topic:
                    topics[record["topic"]].append(record["text"])
                else:
                    yield record["text"]
    yield from map("\n\n".join, topics.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", choices=PEERS)
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--per-topic", action="store_true", help="join each topic's articles into one text")
    arguments = parser.parse_args()
    summarise = summariser(arguments.peer)
    for text in texts(arguments.paths, arguments.per_topic):
        print(json.dumps(summarise(text)))


if __name__ == "__main__":
    main()
