"""Fit the ranker of `ask` and its confidence, and write them to graphsum/retrieval/weights/.

Usage: python scripts/fit_answers.py DATA_FOLDER WORK_FOLDER [--models]

The work folder keeps stores and features. Delete its *.pickle files when a feature changes.
`measure_answers.py` scores the result on the parts that are held out here.
"""

import argparse
import pickle
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from itertools import groupby
from pathlib import Path
from zlib import crc32

import numpy as np
import orjson
from question_sets import HERE, NEWS, Item, Sets, fold_of
from scipy.optimize import minimize
from scipy.special import expit, softmax

from graphsum.methods.answer import NoAnswerError
from graphsum.model.filters import Filters
from graphsum.pipeline.ask import Scope, find_passages
from graphsum.pipeline.questions import question_for
from graphsum.pretrained import Models
from graphsum.retrieval import ranker
from graphsum.retrieval.features import features_of, rough_features
from graphsum.retrieval.passages import Passages
from graphsum.retrieval.ranker import SHORTLIST, Network, best_of_each, judged, of_the_first, shortlist
from graphsum.store.database import Database
from graphsum.text.words import Segmenter, is_stop_word

WEIGHTS = Path(ranker.__file__).with_name("weights")
HIDDEN, MEMBERS, EPOCHS, BATCH, DECAY = 24, 4, 8, 32, 0.03
ALONE = 0.15
"""The weight of each sentence's own logistic loss, beside the softmax."""
BROAD_FEATURES = """passage article article_rare bm25 with_heading heading own own_matched density_wide pairs
    article_worst_gap article_name_gap read_worst_gap read_name_gap question_words question_personal
    alike_best_in_article alike_heading alike_article_gap cosine_article is_foreign""".split()


@dataclass(frozen=True)
class Task:
    item: Item
    without: int | None = None
    """The fold of documents that its store lacks."""
    only: str | None = None
    """The one document that is asked, as in a tiny store."""
    on_topic: frozenset[str] | None = None
    """For a broad question, the documents that answer it."""


@dataclass
class Example:
    source: str
    task: Task
    features: dict[str, np.ndarray]
    labels: np.ndarray
    passages: list[str]
    """As the reranker reads them."""
    weight: float = 1


def tasks_of(sets: Sets) -> dict[str, list[Task]]:
    """A store lacks a quarter of its set, so that the questions on that quarter have no answer."""
    draw = random.Random(0)

    def some(items: Iterable[Item], count: int) -> list[Task]:
        fitted = [item for item in items if item.is_fitted]
        return [
            Task(item, only=item.document) if number % 12 == 0 else Task(item, without=0)
            for number, item in enumerate(draw.sample(fitted, min(count, len(fitted))))
        ]

    def both(items: Iterable[Item], count: int, removed: int) -> list[Task]:
        """Of a whole store, and some again of one that lacks their passage."""
        fitted = [item for item in items if item.is_fitted]
        asked = draw.sample(fitted, min(count, len(fitted)))
        return [Task(item, only=None if n % 12 else item.document) for n, item in enumerate(asked)] + [
            Task(item, without=fold_of(item.document)) for item in asked[:removed]
        ]

    squad = sets.squad()
    return {
        "squad": some((item for item in squad if item.answers), 700),
        "squad-unanswerable": some((item for item in squad if not item.answers), 100),
        "newsqa": both(sets.newsqa(lambda row: len(row["question"].split()) >= 5), 900, 300),
        "cmrc": some(sets.whole("cmrc2018", is_fitted=True), 400),
        **{f"xquad-{a}-{a}": both(sets.xquad(a, a), 200, 200) for a in ("en", "zh")},
        **{f"xquad-{a}-{b}": both(sets.xquad(a, b), 300, 80) for a, b in (("en", "zh"), ("zh", "en"))},
        "written": [Task(item) for item in sets.written(is_fitted=True)],
        "unanswered": list(unanswered_questions(sets, draw)),
        "broad": [*broad_questions(sets), *keyword_queries(sets, draw)],
    }


def unanswered_questions(sets: Sets, draw: random.Random) -> Iterator[Task]:
    """Model-written, short and without names, so only a plain word tells them from what a small store has."""
    for question in (HERE / "plain_questions.txt").read_text("utf-8").splitlines():
        for name in ("xquad-en", "xquad-zh"):
            yield Task(Item(name, question, (), "", True))
        for name in ("newsqa", "wikinews", "dtels-zh"):
            for record in draw.sample(sets.documents(name), 2):
                yield Task(Item(name, question, (), "", True), only=str(record["id"]))


def broad_questions(sets: Sets) -> Iterator[Task]:
    """Every other topic of DUC 2006, with its articles and without, and every other everyday question."""
    for topic in sets.read("duc2006-topics")[::2]:
        own = frozenset(r["id"] for r in sets.documents("duc2006") if r["topic"] == topic["topic"])
        for form in ("{title}. {query}", "{query}", "{title}"):
            for without in (None, fold_of(topic["topic"])):
                yield Task(Item("duc2006", form.format(**topic), (), "", True), without, on_topic=own)
    for question in (HERE / "everyday_questions.txt").read_text("utf-8").splitlines()[::2]:
        yield Task(Item("duc2006", question, (), "", True), on_topic=frozenset())


def keyword_queries(sets: Sets, draw: random.Random) -> Iterator[Task]:
    """A few words of one headline are a subject that the store has. Words of two unrelated ones are not."""
    for name in ("wikinews", "dtels-zh"):
        titles = [(r["id"], Segmenter().words(r["title"])) for r in draw.sample(sets.documents(name), 80)]
        words = [(id_, [w for w in own if len(w) > 1 and not is_stop_word(w)]) for id_, own in titles]
        for number, (id_, own) in enumerate(words):
            is_mixed = number % 3 == 0
            asked = own[: 1 + number % 2] + words[number - 1][1][-2:] if is_mixed else own[: 1 + number % 5]
            if asked:
                item = Item(name, " ".join(asked), () if is_mixed else ("",), str(id_), True)
                yield Task(item, on_topic=frozenset())


def passages_of(sets: Sets, tasks: Sequence[Task]) -> Iterator[tuple[Task, Passages]]:
    def store_of(task: Task) -> tuple[str, int]:
        return task.item.store, -1 if task.without is None else task.without

    for (name, without), own in groupby(sorted(tasks, key=store_of), store_of):
        with Database(sets.store(name, None if without < 0 else without).path).reading() as session:
            for task in own:
                question, dictionary = question_for(session, task.item.question, None)
                scope = Scope(Filters(), None, task.only and [task.only])
                try:
                    if question.is_telling:
                        yield task, find_passages(session, question, dictionary, scope)
                except NoAnswerError:
                    continue


def labels_of(task: Task, passages: Passages, rows: Iterable[int]) -> np.ndarray:
    def is_right(row: int) -> bool:
        item, name = task.item, passages.article_of(row).name
        if task.on_topic is not None:
            return name in task.on_topic or bool(item.answers)
        # News says a thing in many articles. Elsewhere, the same string in another passage is chance.
        return (name == item.document or item.store in NEWS) and item.is_answered_by(passages.texts[row])

    return np.array(list(map(is_right, rows)))


def whole_examples_of(sets: Sets, tasks: Sequence[Task]) -> list[Example]:
    return [
        Example("shortlist", task, rough_features(passages), labels, [])
        for task, passages in passages_of(sets, tasks)
        if (labels := labels_of(task, passages, range(passages.size))).any()
    ]


def fit_shortlist(examples: Sequence[Example]) -> dict[str, float]:
    """A linear model, which maximises the chance of the right sentences among all."""
    tables = [(np.column_stack(list(e.features.values())), e.labels) for e in examples]

    def loss(linear: np.ndarray) -> tuple[float, np.ndarray]:
        cost, slope = 0.05 * linear @ linear, 0.1 * linear
        for table, labels in tables:
            chances = softmax(table @ linear)
            cost -= np.log(right := chances @ labels)
            slope += (chances - chances * labels / right) @ table
        return cost, slope

    linear = minimize(loss, np.zeros(len(examples[0].features)), jac=True, method="L-BFGS-B").x
    return dict(zip(examples[0].features, linear.round(3).tolist(), strict=True))


def examples_of(sets: Sets, source: str, tasks: Sequence[Task]) -> list[Example]:
    found = []
    for task, passages in passages_of(sets, tasks):
        rows = shortlist(passages)
        texts = list(map(passages.with_title, rows))
        found.append(
            Example(source, task, features_of(passages, rows), labels_of(task, passages, rows), texts)
        )
    return found


def cached(path: Path, make: Callable[[], list[Example]]) -> list[Example]:
    if not path.exists():
        path.write_bytes(pickle.dumps([vars(example) for example in make()]))
    return [Example(**fields) for fields in pickle.loads(path.read_bytes())]


def names_of(features: ranker.Features) -> list[str]:
    """No set mixes the languages, so `is_foreign` would be learnt as a merit."""
    return [name for name in features if name != "is_foreign" or "needs_dictionary" not in features]


def blank(rows: Sequence[ranker.Features], names: Sequence[str]) -> Network:
    values = [np.concatenate([row[name] for row in rows]) for name in names]
    means, scales = np.mean(values, axis=1), np.std(values, axis=1).clip(0.1)
    return Network(list(names), means, scales, *map(np.zeros, (len(names) + 1, (len(names) + 1, 0), 0)))


def fit_ranker(
    examples: Sequence[Example], members: int = MEMBERS, hidden: int = HIDDEN, epochs: int = EPOCHS
) -> Network:
    """Several small networks, side by side as one. Each maximises the chance of the right sentences in a
    softmax over the shortlist and "no answer"."""
    start = blank([e.features for e in examples], names_of(examples[0].features))
    inputs = np.zeros((len(examples), SHORTLIST, len(start.linear)), np.float32)
    is_right = np.zeros((len(examples), SHORTLIST + 1), np.float32)
    for own, right, example in zip(inputs, is_right, examples, strict=True):
        own[: len(example.labels)] = start.inputs(example.features)
        right[: len(example.labels)], right[-1] = example.labels, not example.labels.any()
    weights = np.array([example.weight for example in examples], np.float32)
    linear, inner, outer = zip(
        *(_descend(inputs, is_right, weights, hidden, epochs, s) for s in range(members)), strict=True
    )
    return replace(
        start, linear=np.mean(linear, axis=0), hidden=np.hstack(inner), output=np.hstack(outer) / members
    )


def _descend(
    inputs: np.ndarray, is_right: np.ndarray, weights: np.ndarray, hidden: int, epochs: int, seed: int
) -> list:
    """Adam (Kingma and Ba 2015)."""
    draw, width = np.random.default_rng(seed), inputs.shape[2]
    parts = [draw.normal(0, 0.05, shape).astype(np.float32) for shape in (width, (width, hidden), hidden)]
    moments = [np.zeros((2, *part.shape), np.float32) for part in parts]
    order = np.concatenate([draw.permutation(len(inputs)) for _ in range(epochs)])
    batches = np.array_split(order, len(order) // BATCH)
    for step, batch in enumerate(batches, 1):
        x = inputs[batch].reshape(-1, width)
        units = np.maximum(x @ parts[1], 0)
        scores = np.where(x[:, -1], x @ parts[0] + units @ parts[2], -50).reshape(len(batch), -1)
        odds = np.exp(np.column_stack([scores, np.zeros(len(batch), np.float32)]).clip(-40, 40))
        right = odds * is_right[batch]
        errors = odds / odds.sum(axis=1, keepdims=True) - right / right.sum(axis=1, keepdims=True)
        errors += ALONE * (odds / (1 + odds) - is_right[batch])
        errors = (errors[:, :-1] * weights[batch, None] / len(batch)).ravel()
        slopes = errors @ x, x.T @ (np.outer(errors, parts[2]) * (units > 0)), errors @ units
        for part, slope, (mean, square) in zip(parts, slopes, moments, strict=True):
            slope += DECAY * part
            mean += 0.1 * (slope - mean)
            square += max(0.01, 1 / step) * (slope**2 - square)
            part -= 0.01 * (1 - step / len(batches)) * mean / (np.sqrt(square) + 1e-6)
    return parts


def fit_logistic(
    rows: Sequence[ranker.Features],
    labels: Sequence[bool],
    weights: Sequence[float],
    names: Sequence[str],
    penalty: float,
) -> Network:
    """The ranker's own scores are not penalised, so the other features only correct them."""
    start = blank(rows, names)
    x, y, w = np.vstack([start.inputs(row) for row in rows]), np.array(labels, float), np.array(weights)
    penalties = penalty * np.array(
        [0.01 if name in ("score", "share", "any", "margin", "") else 1 for name in [*names, ""]]
    )

    def loss(linear: np.ndarray) -> tuple[float, np.ndarray]:
        odds = x @ linear
        cost = w @ (np.logaddexp(0, odds) - y * odds) + penalties @ linear**2 / 2
        return cost, (w * (expit(odds) - y)) @ x + penalties * linear

    return replace(start, linear=minimize(loss, start.linear, jac=True, method="L-BFGS-B").x)


def unseen_scores(examples: Sequence[Example], fit: Callable[..., Network] = fit_ranker) -> list[np.ndarray]:
    """Each example's, from a ranker that was not fitted on its document."""
    parts = [
        crc32(f"{e.task.item.document}"[:-3].encode() or e.task.item.question.encode()) % 3 for e in examples
    ]
    rankers = [
        fit([e for e, own in zip(examples, parts, strict=True) if own != part], 1) for part in range(3)
    ]
    return [rankers[part](example.features) for example, part in zip(examples, parts, strict=True)]


def fit_confidence(examples: Sequence[Example], scores: Sequence[np.ndarray], penalty: float) -> Network:
    rows = [of_the_first(e.features, own) for e, own in zip(examples, scores, strict=True)]
    labels = [e.labels[own.argmax()] for e, own in zip(examples, scores, strict=True)]
    fitted = fit_logistic(rows, labels, [e.weight for e in examples], names_of(rows[0]), penalty)
    print("| cross-validated | answerable | on the shortlist | first | confidence | without answer |")
    for source in dict.fromkeys(e.source for e in examples):
        own = [at for at, e in enumerate(examples) if e.source == source]
        able = [at for at in own if is_answerable(examples[at].task)]
        listed, first = [examples[at].labels.any() for at in able], [labels[at] for at in able]
        sure = ([expit(fitted(rows[at]))[0] for at in part] for part in (able, set(own) - set(able)))
        print(
            f"| {source} | {len(able)} |",
            *(f"{np.mean(v or [np.nan]):.3f} |" for v in (listed, first, *sure)),
        )
    return fitted


class Judge:
    """As the product's, for one example's shortlist. `known` keeps the models' slow work between runs."""

    def __init__(self, example: Example, known: dict[tuple[str, ...], np.ndarray]) -> None:
        self.question, self.texts, self.known = example.task.item.question, example.passages, known

    def rerank(self, rows: np.ndarray) -> np.ndarray:
        return self._looked_up([(self.question, self.texts[row]) for row in rows], Models().rerank)

    def cosines(self, rows: np.ndarray) -> np.ndarray:
        keys = [(text,) for text in (self.question, *(self.texts[row] for row in rows))]
        vectors = self._looked_up(keys, lambda new: Models().encode([text for (text,) in new]))
        return vectors[1:] @ vectors[0]

    def _looked_up(self, keys: list, work: Callable[[list], np.ndarray]) -> np.ndarray:
        if new := [key for key in keys if key not in self.known]:
            self.known.update(zip(new, work(new), strict=True))
        return np.array([self.known[key] for key in keys])


def fit_with_models(
    examples: Sequence[Example], scores: Sequence[np.ndarray], confidence: Network, path: Path
) -> None:
    """The same two judgements once more, from the first ones' results and the models', on a sample."""
    known, second = pickle.loads(path.read_bytes()) if path.exists() else {}, []
    for example, own in zip(examples, scores, strict=True):
        if crc32(example.task.item.question.encode()) % (4 if example.source == "written" else 8) == 0:
            odds = confidence(of_the_first(example.features, own))[0]
            rows, features = judged(Judge(example, known), np.arange(len(own)), example.features, own, odds)
            second.append(replace(example, features=features, labels=example.labels[rows], weight=1))
    path.write_bytes(pickle.dumps(known))
    fit = partial(fit_ranker, hidden=0, epochs=6 * EPOCHS)
    save("ranker_with_models", fit(second))
    save("confidence_with_models", fit_confidence(second, unseen_scores(second, fit), 20))


def is_answerable(task: Task) -> bool:
    return bool(task.item.answers) and fold_of(task.item.document) != task.without


def save(name: str, network: Network) -> None:
    rounded = {
        k: v if k == "names" else np.round(v.astype(float), 4).tolist() for k, v in asdict(network).items()
    }
    WEIGHTS.mkdir(exist_ok=True)
    (WEIGHTS / f"{name}.json").write_bytes(orjson.dumps(rounded) + b"\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA_FOLDER")
    parser.add_argument("work", type=Path, metavar="WORK_FOLDER")
    parser.add_argument("--models", action="store_true", help="also fit those that use the pretrained models")
    given = parser.parse_args()
    sets = Sets(given.data, given.work)
    every = tasks_of(sets)
    some = [task for source in ("written", "newsqa", "xquad-en-zh") for task in every[source][::6]]
    rough = cached(given.work / "shortlist.pickle", lambda: whole_examples_of(sets, some))
    (WEIGHTS / "shortlist.json").write_bytes(orjson.dumps(fit_shortlist(rough)) + b"\n")
    found = {
        source: cached(given.work / f"{source}.pickle", lambda: examples_of(sets, source, tasks))  # noqa: B023
        for source, tasks in every.items()
    }
    broad = found.pop("broad")
    # These are the most like what a reader of news asks.
    for source, weight in (("written", 2), ("unanswered", 3)):
        for example in found[source]:
            example.weight = weight
    pointed = [example for own in found.values() for example in own]
    scores = unseen_scores(pointed)
    save("confidence", confidence := fit_confidence(pointed, scores, 150))
    save("ranker", fit_ranker(pointed))
    rows, labels = [best_of_each(e.features) for e in broad], [e.labels.mean() > 0.2 for e in broad]
    # DUC's questions were put as often without their articles as with them, which in use is rare.
    weights = [12 if e.task.on_topic and is_on else 1 for e, is_on in zip(broad, labels, strict=True)]
    save("broad_confidence", fit_logistic(rows, labels, weights, BROAD_FEATURES, 2))
    if given.models:
        fit_with_models(pointed, scores, confidence, given.work / "models.cache")


if __name__ == "__main__":
    main()
