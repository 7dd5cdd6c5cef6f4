"""Fits the concept weights and the word odds of `coverage`, and writes them into its package.

DATA holds DUC2001's training topics, scisumm, qmsum and vcsum-zh. Of the last three, only half is read.
"""

import argparse
import logging
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from statistics import fmean

import numpy as np
from scipy.special import expit
from summary_sets import Record, read_half, read_records

from graphsum import Store
from graphsum.evaluation.rouge import RougeSettings, rouge
from graphsum.graph.batch import Cluster, analyse
from graphsum.methods.coverage import features, model
from graphsum.methods.coverage.features import Evidence, Features
from graphsum.methods.coverage.scores import score
from graphsum.methods.coverage.selection import gather_evidence, select
from graphsum.methods.options import RankOptions
from graphsum.model.arrays import Bools, Floats, Ints
from graphsum.model.documents import Article
from graphsum.store.database import Database
from graphsum.store.documents import current_documents, read_articles
from graphsum.text.genres import Genre
from graphsum.text.splitting import split_sentences
from graphsum.text.weights import TermWeights
from graphsum.text.words import Segmenter, term_of

PACKAGE = Path(model.__file__).parent
HEADER = """\
# Logistic weights of concept features: [without position, with position].
# Written by scripts/fit_coverage.py; see docs/methods.md.
"""
SETS = {"scisumm": Genre.PAPER, "qmsum": Genre.TALK, "vcsum-zh": Genre.TALK}
RIDGE = 3.0
FOLDS = 5
# A word has odds if it is common across subjects. Its ratio is shrunk as if by so many usual sightings.
FEWEST_SUBJECTS, USUAL_SIGHTINGS, LEAST_ODDS = 8, 4.0, 0.1
SEGMENTER = Segmenter()


@dataclass(frozen=True)
class Example:
    genre: Genre
    subject: int
    """Examples on one subject are held out together."""
    setting: str
    cluster: Cluster
    references: Sequence[str]
    """One for each article."""
    story_reference: str = ""


@dataclass(frozen=True)
class Labelled:
    example: Example
    evidence: Evidence
    terms: list[str]
    """Per entry of a word."""
    words: Ints
    pairs: Ints
    """How many times each entry is in its article's reference."""


def sentences_of(text: str) -> list[str]:
    return [text[start:end] for start, end in split_sentences(text)]


def as_articles(records: Sequence[Record]) -> list[Article]:
    """Read as the product reads them, with their parts."""
    with Store(":memory:") as store:
        fields = ("id", "title", "text", "sentences", "lang", "date")
        store.add(({key: r[key] for key in fields if key in r} for r in records), jobs=1)
        database: Database = store._database
        with database.reading() as session:
            found = {article.name: article for article in read_articles(session, current_documents(session))}
    return [found[record["id"]] for record in records]


def read_examples(data: Path) -> Iterator[Example]:
    """Each news article in its topic (twice), among two others, and alone, every other one untitled."""
    stories = {
        record["topic"]: record["references"][0] for record in read_records(data, "duc2001-train-topics")
    }
    records, topics = read_records(data, "duc2001-train"), defaultdict(list)
    articles = as_articles(records)
    weights = TermWeights.counted_on(articles)
    for record, article in zip(records, articles, strict=True):
        topics[record["topic"]].append((article, record["references"][0]))
    for number, (topic, members) in enumerate(topics.items()):
        groups = [
            ("topic", members),
            ("again", members),
            *(("few", members[i : i + 3]) for i in range(0, len(members), 3)),
        ]
        for index, (article, reference) in enumerate(members):
            groups.append(
                ("alone", [(replace(article, title=None, arrays=None) if index % 2 else article, reference)])
            )
        for setting, group in groups:
            own, references = zip(*group, strict=True)
            cluster = analyse(own, weights, SEGMENTER)
            yield Example(Genre.NEWS, number, setting, cluster, references, stories[topic])
    for name, genre in SETS.items():
        records, subjects = read_half(data, name, held_out=False), {}
        articles = as_articles(records)
        weights = TermWeights.counted_on(articles)
        for record, article in zip(records, articles, strict=True):
            subject = subjects.setdefault(record["id"].partition("_")[0], len(subjects))
            cluster = analyse([article], weights, SEGMENTER)
            yield Example(genre, subject, name, cluster, record["references"][:1])


def labelled(example: Example, evidence: Evidence, references: Sequence[str]) -> Labelled:
    held = []
    for reference in references:
        terms = list(map(term_of, SEGMENTER.words(reference)))
        held.append(Counter([*terms, *pairwise(terms)]))
    tokens, words, pairs = evidence.side.tokens, evidence.words, evidence.pairs
    terms = [term_of(tokens.vocabulary.words[word]) for word in tokens.word_ids[words.first_tokens]]
    halves = zip(*evidence.halves, pairs.articles, strict=True)
    return Labelled(
        example,
        evidence,
        terms,
        np.array([held[article][term] for term, article in zip(terms, words.articles, strict=True)]),
        np.array([held[article][terms[left], terms[right]] for left, right, article in halves]),
    )


def by_sample(found: Iterable[Features]) -> dict[str, Floats]:
    return {
        name: own if places is None else own[places]
        for values, places in found
        for name, own in values.items()
    }


def fit_logistic(
    samples: Sequence[tuple[Iterable[Features], Bools]], with_position: bool, ridge: float = RIDGE
) -> dict[str, float]:
    """Ridge regression by Newton's method. A feature that a sample lacks is zero there."""
    tables = [(by_sample(found), truth) for found, truth in samples]
    names = list(dict.fromkeys(name for table, _ in tables for name in table))
    used = [name for name in names if with_position or not name.startswith(features.POSITION)]
    x = np.vstack(
        [np.column_stack([np.broadcast_to(t.get(n, 0.0), len(y)) for n in used]) for t, y in tables]
    )
    y = np.concatenate([truth for _, truth in tables])
    weights, step = np.zeros(len(used)), np.ones(1)
    while np.abs(step).max() > 1e-4:
        p = expit(x @ weights)
        curvature = (x.T * (p * (1 - p))) @ x + ridge * np.eye(len(used))
        step = np.linalg.solve(curvature, x.T @ (y - p) - ridge * weights)
        weights += step
    return dict.fromkeys(names, 0.0) | dict(zip(used, weights.round(3).tolist(), strict=True))


def fit_odds(seen: Sequence[Labelled]) -> tuple[dict[str, float], list[Floats]]:
    """How much more often each term is in references than its other features predict.

    Also gives each example's odds as they are without its own subject, to fit their weight on.
    """
    found = [list(features.word_features(each.evidence, None)) for each in seen]
    plain = fit_logistic([(iter(own), each.words > 0) for own, each in zip(found, seen, strict=True)], True)
    counts: dict[str, dict[tuple[str, int], Floats]] = defaultdict(lambda: defaultdict(lambda: np.zeros(2)))
    subjects = [(each.example.setting, each.example.subject) for each in seen]
    for own, each, subject in zip(found, seen, subjects, strict=True):
        for term, *outcome in zip(each.terms, each.words > 0, model.predict(own, [plain]), strict=True):
            counts[term][subject] += outcome
    totals = {term: sum(by.values()) for term, by in counts.items() if len(by) >= FEWEST_SUBJECTS}

    def log_odds(term: str, but: tuple[str, int] | None = None) -> float:
        found, expected = totals[term] - counts[term].get(but, 0) + USUAL_SIGHTINGS
        return float(np.log(found / expected))

    held_out = [
        np.array([log_odds(term, subject) if term in totals else 0 for term in each.terms])
        for each, subject in zip(seen, subjects, strict=True)
    ]
    return {term: round(log_odds(term), 2) for term in totals if abs(log_odds(term)) >= LEAST_ODDS}, held_out


def fit_model(examples: Sequence[Example], position_bias: int) -> tuple[model.Model, dict[str, list[float]]]:
    options, positioned = RankOptions.of(position_bias=position_bias), bool(position_bias)
    seen = [
        labelled(e, gather_evidence(e.cluster, score(e.cluster, options))[0][0], e.references)
        for e in examples
    ]
    weights, table = {}, defaultdict(lambda: [0.0, 0.0])
    for genre in Genre:
        own = [each for each in seen if each.example.genre == genre and (each.evidence.genres == genre).all()]
        odds, held_out = ({}, [None] * len(own)) if genre == Genre.NEWS else fit_odds(own)
        for term, ratio in odds.items():
            table[term][genre - 1] = ratio
        found = [list(features.word_features(e.evidence, h)) for e, h in zip(own, held_out, strict=True)]
        word = fit_logistic([(iter(f), e.words > 0) for f, e in zip(found, own, strict=True)], positioned)
        pairs = [
            (features.pair_features(each.evidence, model.predict(f, [word])), each.pairs > 0)
            for f, each in zip(found, own, strict=True)
        ]
        name = genre.name.lower()
        weights |= {f"{name}-word": word, f"{name}-pair": fit_logistic(pairs, positioned)}

    fitted = model.Model(weights, model.WordOdds(table))
    weights |= fit_stories([each for each in seen if each.example.setting == "topic"], fitted, positioned)
    return fitted, dict(sorted(table.items()))


def fit_stories(seen: Sequence[Labelled], fitted: model.Model, positioned: bool) -> dict[str, model.Weights]:
    """Whether a concept is in its topic's reference; and, once it is there once or twice, there again."""
    stories = [
        labelled(e.example, e.evidence, [e.example.story_reference] * len(e.evidence.copies)) for e in seen
    ]
    in_articles = [model.article_chances(story.evidence, fitted) for story in stories]
    weights = {}
    for index, kind in enumerate(("word", "pair")):
        topics = []
        for story, chances in zip(stories, in_articles, strict=True):
            mentions = (story.evidence.words, story.evidence.pairs)[index]
            times = (story.words, story.pairs)[index][mentions.opens_concept]
            topics.append(((story.evidence, mentions, chances[index]), times))
        once = fit_logistic([(features.story_features(*own), times > 0) for own, times in topics], positioned)
        repeats = []
        for (evidence, mentions, chances), times in topics:
            in_story = model.story_chances(evidence, mentions, chances, once)
            ((values, _),) = features.repeat_features(evidence, mentions, in_story)
            can_repeat = np.bincount(mentions.concepts, mentions.counts) > 1
            for so_far in (1, 2):
                places = np.flatnonzero(can_repeat & (times >= so_far))
                repeats.append(([Features(values, places)], times[places] > so_far))
        weights |= {f"story-{kind}": once, f"repeat-{kind}": fit_logistic(repeats, positioned)}
    return weights


def write_model(examples: Sequence[Example]) -> None:
    (without, _), (fitted, odds) = (fit_model(examples, bias) for bias in (0, 1))
    lines = []
    for part, weights in fitted.weights.items():
        lines += ["", f"[{part}]"]
        lines += [f'"{name}" = [{without.weights[part][name]}, {weight}]' for name, weight in weights.items()]
    (PACKAGE / "weights.toml").write_text(HEADER + "\n".join(lines) + "\n", "utf-8")
    rows = [["term", "paper", "talk"]]
    rows += ([term, *(f"{ratio:g}" for ratio in ratios)] for term, ratios in odds.items())
    (PACKAGE / "word_odds.tsv").write_text("".join("\t".join(row) + "\n" for row in rows), "utf-8")


TRIALS = [
    ("topic", {"words": 100, "overflow": True}),
    ("topic", {"words": 100}),
    ("alone", {"words": 50, "overflow": True}),
    ("topic", {"words": 100, "overflow": True, "per": "cluster"}),
    ("scisumm", {"words": 150, "overflow": True}),
    ("qmsum", {"words": 100, "overflow": True}),
    ("vcsum-zh", {"chars": 150, "overflow": True}),
]


def cross_validate(examples: Sequence[Example], models: Sequence[model.Model]) -> None:
    """Prints ROUGE recall, with each subject summarised by the model that was fitted without it."""
    for setting, arguments in TRIALS:
        options, results = RankOptions.of(**arguments), []
        settings = RougeSettings(
            limit=int(options.budget.size), unit="char" if "chars" in arguments else "word"
        )
        for example in (e for e in examples if e.setting == setting):
            cluster, held_out = example.cluster, models[example.subject % FOLDS]
            summaries = select(cluster, score(cluster, options), options, model=held_out)
            references = example.references if options.per == "document" else [example.story_reference]
            for summary, reference in zip(summaries, references, strict=True):
                picked = [cluster.original.texts[row] for row in summary.picks]
                results.append(rouge(picked, [sentences_of(reference)], settings, ["ROUGE-1", "ROUGE-2"]))
        recalls = (f"{100 * fmean(result[metric].recall for result in results):.2f}" for metric in results[0])
        print(setting, arguments, " / ".join(recalls))


def fit_folds(examples: Sequence[Example]) -> list[model.Model]:
    return [fit_model([e for e in examples if e.subject % FOLDS != fold], 1)[0] for fold in range(FOLDS)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("--cross-validate", action="store_true", help="print held-out ROUGE; write nothing")
    arguments = parser.parse_args()
    logging.disable(logging.WARNING)
    examples = list(read_examples(arguments.data))
    if arguments.cross_validate:
        cross_validate(examples, fit_folds(examples))
    else:
        write_model(examples)


if __name__ == "__main__":
    main()
