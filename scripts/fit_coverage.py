"""Fits the concept weights of `coverage`, and writes them to graphsum/methods/coverage/weights.toml.

DATA holds duc2001-train.jsonl and duc2001-train-topics.jsonl. No other file is read.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from statistics import fmean

import numpy as np
from scipy.special import expit

from graphsum.evaluation.rouge import RougeSettings, rouge
from graphsum.graph.cluster import Cluster, analyse
from graphsum.methods.coverage import chances
from graphsum.methods.coverage.evidence import Evidence
from graphsum.methods.coverage.scores import score
from graphsum.methods.coverage.selection import gather_evidence, select
from graphsum.methods.options import RankOptions
from graphsum.model.arrays import Bools
from graphsum.model.documents import Article
from graphsum.text.sentences import split_sentences
from graphsum.text.weights import Background, TermWeights, profile_documents
from graphsum.text.words import Segmenter, term_of

WEIGHTS_FILE = Path(chances.__file__).with_name("weights.toml")
HEADER = """\
# Logistic weights of concept features: [without position, with position].
# Written by scripts/fit_coverage.py from the DUC2001 training topics; see docs/coverage.md.
"""
RIDGE = 3.0
FOLDS = 5
SEGMENTER = Segmenter()


@dataclass(frozen=True)
class Example:
    topic: int
    setting: str
    cluster: Cluster
    references: Sequence[str]
    """One for each article."""
    story_reference: str


def sentences_of(text: str) -> list[str]:
    return [text[start:end] for start, end in split_sentences(text)]


def read_examples(data: Path) -> Iterator[Example]:
    """Each article three times: in its topic, among two others, and alone, every other one untitled."""

    def records(name: str) -> list[dict]:
        return [json.loads(line) for line in (data / name).read_text("utf-8").splitlines()]

    stories = {record["topic"]: record["references"][0] for record in records("duc2001-train-topics.jsonl")}
    topics = defaultdict(list)
    for record in records("duc2001-train.jsonl"):
        sentences = sentences_of(record["text"])
        article = Article(0, record["id"], record.get("title"), None, "en", sentences, range(len(sentences)))
        topics[record["topic"]].append((article, record["references"][0]))
    texts = [(a.lang, a.title or "", a.sentences) for members in topics.values() for a, _ in members]
    background = Background.count(profile_documents(SEGMENTER, texts), sum(len(text) for *_, text in texts))
    weights = TermWeights({"en": background}, background)
    for number, (topic, members) in enumerate(topics.items()):
        groups = [("topic", members), *(("few", members[i : i + 3]) for i in range(0, len(members), 3))]
        for index, (article, reference) in enumerate(members):
            groups.append(("alone", [(replace(article, title=None) if index % 2 else article, reference)]))
        for setting, group in groups:
            articles, references = zip(*group, strict=True)
            cluster = analyse(articles, weights, SEGMENTER, translated=False)
            yield Example(number, setting, cluster, references, stories[topic])


def labels(example: Example, evidence: Evidence, references: Sequence[str]) -> tuple[Bools, Bools]:
    """Whether each entry of a word, and of a pair, is in its article's reference."""
    held = []
    for reference in references:
        terms = list(map(term_of, SEGMENTER.words(reference)))
        held.append({*terms, *pairwise(terms)})
    tokens, words, pairs = example.cluster.original.tokens, evidence.words, evidence.pairs
    terms = [term_of(tokens.vocabulary.words[word]) for word in tokens.word_ids[words.tokens[words.starts]]]
    return (
        np.array([term in held[article] for term, article in zip(terms, words.articles, strict=True)]),
        np.array(
            [
                (terms[left], terms[right]) in held[article]
                for left, right, article in zip(*evidence.halves, pairs.articles, strict=True)
            ]
        ),
    )


def fit_logistic(samples: Sequence[tuple[chances.Features, Bools]], with_position: bool) -> dict[str, float]:
    """Ridge regression by Newton's method. A feature that a sample lacks is zero there."""
    tables = [(dict(found), truth) for found, truth in samples]
    names = list(dict.fromkeys(name for table, _ in tables for name in table))
    used = [name for name in names if with_position or not name.startswith(chances.POSITION)]
    x = np.vstack(
        [np.column_stack([np.broadcast_to(t.get(n, 0.0), len(y)) for n in used]) for t, y in tables]
    )
    y = np.concatenate([truth for _, truth in tables])
    weights, step = np.zeros(len(used)), np.ones(1)
    while np.abs(step).max() > 1e-4:
        p = expit(x @ weights)
        curvature = (x.T * (p * (1 - p))) @ x + RIDGE * np.eye(len(used))
        step = np.linalg.solve(curvature, x.T @ (y - p) - RIDGE * weights)
        weights += step
    return dict.fromkeys(names, 0.0) | dict(zip(used, weights.round(3).tolist(), strict=True))


def fit_model(examples: Sequence[Example], position_bias: int) -> chances.Model:
    options, positioned = RankOptions.of(position_bias=position_bias), bool(position_bias)
    seen = [(e, gather_evidence(e.cluster, score(e.cluster, options))[0][0]) for e in examples]
    labelled = [(evidence, *labels(e, evidence, e.references)) for e, evidence in seen]
    word = fit_logistic([(chances.word_features(e), truth) for e, truth, _ in labelled], positioned)
    pairs = [
        (chances.pair_features(e, chances.predict(chances.word_features(e), word)), truth)
        for e, _, truth in labelled
    ]
    model = {"word": word, "pair": fit_logistic(pairs, positioned)}
    stories = defaultdict(list)
    for example, evidence in seen:
        if example.setting == "topic":
            truths = labels(example, evidence, [example.story_reference] * len(example.references))
            kinds = {"story-word": evidence.words, "story-pair": evidence.pairs}
            found = chances.article_chances(evidence, model)
            for (part, mentions), truth, chance in zip(kinds.items(), truths, found, strict=True):
                in_story = np.bincount(mentions.concepts, truth) > 0
                stories[part].append((chances.story_features(evidence, mentions, chance), in_story))
    return model | {part: fit_logistic(samples, positioned) for part, samples in stories.items()}


def as_toml(without: chances.Model, fitted: chances.Model) -> str:
    lines = []
    for part, weights in fitted.items():
        lines += ["", f"[{part}]"]
        lines += [f'"{name}" = [{without[part][name]}, {weight}]' for name, weight in weights.items()]
    return HEADER + "\n".join(lines) + "\n"


def as_long_running(example: Example) -> Example:
    """The training articles have no dates, so this puts a year between each and the next."""
    cluster = copy(example.cluster)
    cluster.articles = [replace(a, date=f"{2000 + n}-01-01") for n, a in enumerate(cluster.articles)]
    return replace(example, setting="long-running", cluster=cluster)


def cross_validate(examples: Sequence[Example]) -> None:
    """Prints ROUGE recall, with each topic summarised by weights that were fitted without it."""
    models = [fit_model([e for e in examples if e.topic % FOLDS != fold], 1) for fold in range(FOLDS)]
    examples = [*examples, *(as_long_running(e) for e in examples if e.setting == "topic")]
    for setting, arguments in [
        ("topic", {"words": 100, "overflow": True}),
        ("topic", {"words": 100}),
        ("alone", {"words": 100, "overflow": True}),
        ("alone", {"words": 50, "overflow": True}),
        ("topic", {"words": 100, "overflow": True, "per": "cluster"}),
        ("long-running", {"words": 100, "overflow": True, "per": "cluster"}),
    ]:
        options, results = RankOptions.of(**arguments), []
        for example in (e for e in examples if e.setting == setting):
            cluster = example.cluster
            summaries = select(cluster, score(cluster, options), options, model=models[example.topic % FOLDS])
            references = example.references if options.per == "document" else [example.story_reference]
            for summary, reference in zip(summaries, references, strict=True):
                picked = [cluster.original.texts[row] for row in summary.picks]
                settings = RougeSettings(limit=int(options.budget.size))
                results.append(rouge(picked, [sentences_of(reference)], settings, ["ROUGE-1", "ROUGE-2"]))
        recalls = (f"{100 * fmean(result[metric].recall for result in results):.2f}" for metric in results[0])
        print(setting, arguments, " / ".join(recalls))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("--cross-validate", action="store_true", help="print held-out ROUGE; write nothing")
    arguments = parser.parse_args()
    examples = list(read_examples(arguments.data))
    if arguments.cross_validate:
        cross_validate(examples)
    else:
        WEIGHTS_FILE.write_text(as_toml(fit_model(examples, 0), fit_model(examples, 1)), "utf-8")


if __name__ == "__main__":
    main()
