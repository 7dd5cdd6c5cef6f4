"""Writes a seeded corpus of made-up news, for timing graphsum at sizes that no real corpus at hand has.

The function words are English and the other words invented. Lengths, vocabulary growth and story sizes
follow Reuters-21578 and Wikinews together.

Example: python scripts/generate_corpus.py news.jsonl.gz --articles 250000
"""

import argparse
import gzip
import json
import re
from collections.abc import Iterator
from datetime import date, timedelta
from functools import cache
from itertools import cycle, pairwise
from pathlib import Path
from zlib import crc32

import numpy as np

from graphsum.model.arrays import Ints, offsets_of, owners_of
from graphsum.text import cedict

# The most frequent first.
FUNCTION_WORDS = """
    the of to in and a for it on that is its was by with from at be will has as an not would were are which
    have but he this had they their been or about after up also more than over who could other into when
""".split()
CHINESE_FUNCTION_WORDS = "的，在了和是、对为与也将"
OPENERS = "the it a but in he they this some after".split()
SYLLABLES = [
    onset + vowel for onset in "b br c d f g gr h l m n p pl r s st t tr v w".split() for vowel in "aeiou"
]
ENDINGS = "ck ld m mp nd rk rn x".split()  # None that a stemmer removes.

FUNCTION_SHARE = 0.35
STORY_SHARE = 0.3  # Of an article's other words, those that come from its story's keywords.
REPEAT_SHARE = 0.35  # Of those words again, the ones that repeat another word of the article.
KEYWORDS = 150
COMMON_WORDS = 1500
RARE_SHARE = 0.23
HEAPS_EXPONENT = 0.585
LARGEST_STORY = 1000
TITLE_WORDS = 6
PARAGRAPH_SENTENCES = 3
CHAPTER_SENTENCES = 200
BATCH_SENTENCES = 50_000
FIRST_DAY, DAYS = date(2020, 1, 1), 1000


@cache
def spell(rank: int) -> str:
    """A word of its own for each rank; rarer words are longer, and some of them are names."""
    word, rest, shift = ENDINGS[rank % len(ENDINGS)], rank + len(SYLLABLES), 0
    while rest:
        rest, digit = divmod(rest, len(SYLLABLES))
        word = SYLLABLES[(digit + shift) % len(SYLLABLES)] + word
        shift += 37 * digit  # Or all common words would start alike.
    return word.capitalize() if rank > COMMON_WORDS and rank % 3 == 0 else word


def zipf(random: np.random.Generator, count: int, words: int, flatness: float = 1) -> Ints:
    """Ranks below `words`, with chances in proportion to 1 / (rank + flatness)."""
    return (flatness * (1 + words / flatness) ** random.random(count) - flatness).astype(np.int64)


def vocabulary(random: np.random.Generator, count: int, rare_share: float) -> Ints:
    """Zipf's law for common words, then a steeper tail without end, which gives Heaps' law."""
    tail = COMMON_WORDS * (1 - random.random(count)) ** (-HEAPS_EXPONENT / (1 - HEAPS_EXPONENT))
    rare = np.minimum(tail, 1e15).astype(np.int64)
    return np.where(random.random(count) < rare_share, rare, zipf(random, count, COMMON_WORDS, flatness=4))


def story_sizes(random: np.random.Generator, articles: int) -> Ints:
    """Half of the stories have at most four articles, and a few have hundreds."""
    sizes = np.minimum(1 + 9 * random.pareto(2.5, articles), LARGEST_STORY).astype(np.int64)
    ends = np.unique(np.minimum(sizes.cumsum(), articles))
    return np.diff(ends, prepend=0)


def write_texts(random: np.random.Generator, keywords: Ints, sentence_counts: Ints) -> Iterator[str]:
    """A text for each row of `keywords`."""
    text_offsets = offsets_of(sentence_counts)
    sentence_offsets = offsets_of(3 + random.gamma(4, 4.4, text_offsets[-1]).astype(np.int64))
    bounds = sentence_offsets[text_offsets]
    texts, count = owners_of(bounds), int(bounds[-1])

    of_story = keywords[texts, zipf(random, count, KEYWORDS, flatness=3)]
    ranks = np.where(random.random(count) < STORY_SHARE, of_story, vocabulary(random, count, RARE_SHARE))
    repeated = ranks[random.integers(bounds[texts], bounds[texts + 1])]
    ranks = np.where(random.random(count) < REPEAT_SHARE, repeated, ranks)
    distinct, places = np.unique(ranks, return_inverse=True)
    words = np.array([spell(rank) for rank in distinct.tolist()], dtype=object)[places]

    firsts, lasts = sentence_offsets[:-1], sentence_offsets[1:] - 1
    functional = random.random(count) < FUNCTION_SHARE
    functional[lasts] = False
    choices = zipf(random, int(functional.sum()), len(FUNCTION_WORDS))
    words[functional] = np.array(FUNCTION_WORDS, dtype=object)[choices]
    openers = np.array([word.capitalize() for word in OPENERS], dtype=object)
    words[firsts] = openers[zipf(random, len(firsts), len(OPENERS))]
    words[lasts] += "."
    words[lasts[random.random(len(lasts)) < 1 / PARAGRAPH_SENTENCES]] += "\n\n"
    for start, stop in pairwise(bounds.tolist()):
        yield " ".join(words[start:stop].tolist()).replace("\n ", "\n").rstrip()


def write_all(random: np.random.Generator, keywords: Ints, stories: Ints, lengths: Ints) -> Iterator[str]:
    """Text `i` has `lengths[i]` sentences on story `stories[i]`. Batches keep the memory small."""
    batches = lengths.cumsum() // BATCH_SENTENCES
    for batch in np.split(np.arange(len(lengths)), np.flatnonzero(np.diff(batches)) + 1):
        yield from write_texts(random, keywords[stories[batch]], lengths[batch])


def story_keywords(random: np.random.Generator, stories: int) -> Ints:
    return vocabulary(random, stories * KEYWORDS, 2 * RARE_SHARE).reshape(stories, KEYWORDS)


def title(random: np.random.Generator, keywords: Ints) -> str:
    ranks = keywords[zipf(random, TITLE_WORDS, KEYWORDS, flatness=3)]
    return " ".join(map(spell, dict.fromkeys(ranks.tolist()))).capitalize()


def news(random: np.random.Generator, sizes: Ints) -> Iterator[dict[str, str]]:
    """The articles of stories of these sizes, mixed."""
    stories = random.permutation(owners_of(offsets_of(sizes)))
    keywords = story_keywords(random, len(sizes))
    lengths = np.ceil(random.lognormal(1.71, 0.85, len(stories))).astype(np.int64)
    days = random.integers(DAYS, size=len(sizes))[stories] + random.geometric(0.3, len(stories))
    for number, text in enumerate(write_all(random, keywords, stories, lengths)):
        yield {
            "id": f"article-{number + 1}",
            "title": title(random, keywords[stories[number]]),
            "date": (FIRST_DAY + timedelta(int(days[number]))).isoformat(),
            "topic": f"story-{stories[number] + 1}",
            "text": text,
        }


def book(random: np.random.Generator, sentences: int) -> Iterator[dict[str, str]]:
    """One document, each of whose chapters is a story."""
    lengths = np.bincount(np.arange(sentences) // CHAPTER_SENTENCES)
    keywords = story_keywords(random, len(lengths))
    yield {
        "id": "book",
        "title": title(random, keywords[0]),
        "date": FIRST_DAY.isoformat(),
        "topic": "book",
        "text": "\n\n".join(write_all(random, keywords, np.arange(len(lengths)), lengths)),
    }


def in_chinese(records: Iterator[dict[str, str]]) -> Iterator[dict[str, str]]:
    """Each invented word becomes one of CC-CEDICT's, so that the segmenter cuts the text as it would news."""
    words = sorted(set(re.findall(r"^\S+ ([一-鿿]{2}) ", cedict.content().decode(), re.MULTILINE)))
    known = dict(zip(FUNCTION_WORDS, cycle(CHINESE_FUNCTION_WORDS))) | {".": "。", "\n": "\n"}

    @cache
    def put(word: str) -> str:
        return known.get(word) or words[crc32(word.encode()) % len(words)]

    for record in records:
        parts = {key: re.findall(r"\w+|[.\n]", record[key].lower()) for key in ("title", "text")}
        yield record | {key: "".join(map(put, own)) for key, own in parts.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("out", type=Path, metavar="OUT.jsonl.gz")
    size = parser.add_mutually_exclusive_group(required=True)
    size.add_argument("--articles", type=int, metavar="N")
    size.add_argument("--sentences", type=int, metavar="N", help="the length of the book")
    shape = parser.add_mutually_exclusive_group()
    shape.add_argument("--one-story", action="store_true", help="every article is on the same story")
    shape.add_argument("--book", action="store_true", help="one long document")
    parser.add_argument("--chinese", action="store_true", help="in Chinese words, drawn at random")
    parser.add_argument("--seed", type=int, default=0, metavar="S")
    arguments = parser.parse_args()
    count = arguments.sentences if arguments.book else arguments.articles
    if count is None:
        parser.error("--book and --sentences go together")
    if count < 1 or arguments.seed < 0:
        parser.error("N must be at least 1, and S at least 0")
    if arguments.out.suffix != ".gz":
        parser.error("the output is gzipped, so its name must end in .gz")

    random = np.random.default_rng(arguments.seed)
    if arguments.book:
        records = book(random, count)
    else:
        records = news(random, np.array([count]) if arguments.one_story else story_sizes(random, count))
    if arguments.chinese:
        records = in_chinese(records)
    try:
        with gzip.open(arguments.out, "wt", compresslevel=1, encoding="utf-8") as file:
            file.writelines(json.dumps(record) + "\n" for record in records)
    except OSError as error:
        parser.error(f"cannot write {arguments.out}: {error.strerror}")


if __name__ == "__main__":
    main()
