"""Fits the model of whether a sentence can stand alone, and writes it into the package.

It learns first what tells an article's first sentence from its others, which needs no labels. With that as
a feature, it is then fitted on alone-gum and on the model-labelled sentences in labels/. Words that are alike
to the encoder of the `models` extra share part of their weights, and only the weights are kept.
"""

import argparse
import csv
import logging
import tomllib
import zlib
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from fit_coverage import SEGMENTER, as_articles
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import softmax
from summary_sets import Record, read_half, read_records

from graphsum.model.arrays import Bools, Floats, Ints, Sparse
from graphsum.model.documents import Article
from graphsum.pretrained import Models
from graphsum.text import standalone
from graphsum.text.characters import has_han
from graphsum.text.prose import Kind, classify
from graphsum.text.sentences import Sentences
from graphsum.text.standalone import SHAPES, SLOTS, Lexicon, Model, Reading, keys_of

LABELS = Path(__file__).with_name("labels") / "standalone.tsv"
CLASSES = {"alone": 0, "main": 0, "leans": 1, "context": 2, "residue": 3}
UNLABELLED = {"wikinews": 5400, "dtels-zh": 4800, "wire": 1500, "allsides": 400, "duc2001-train": 300}
# Sentences that were sought for being hard have the least sure labels.
WEIGHTS, FOLDS = {"gum": 0.05, "sought": 0.4, "written": 4}, 5
BEFORE_WRITTEN = ["Storms crossed Verrin on Sunday.", "Power failed across two districts."]
FEWEST_ARTICLES, DIMENSIONS = 30, 96
RIDGE, PREVIEW_RIDGE, OPENING_RIDGE, STOP_SCALE, VECTOR_SCALE = 16.0, 6.0, 3.0, 1.5, 0.6
# The words of a group share a weight beside their own, so that a rare one learns from the common ones.
GROUPS = (
    "he she his her him they their them 他 她 他们 她们 它 它们 其 两人 二人 双方 对方",
    "it its",
    """this that these those such both neither another others latter similar same
    这 这是 这些 这一 这个 这种 这样 这项 那 此 此举 对此 为此 据此 由此 至此 上述 以上 前述 其中""",
    """but and or nor so yet however still then thus hence instead rather nevertheless nonetheless therefore
    otherwise likewise similarly indeed accordingly conversely afterwards consequently again finally
    also meanwhile moreover furthermore besides additionally separately elsewhere later addition
    但 但是 而 然而 不过 可是 因此 因而 所以 于是 随后 之后 然后 接着 否则 相反 例如 比如 同样 其次 最后 首先
    此外 另外 另据 同时 与此同时 并且 而且 还有 并 也 还""",
    "该 此次 这次 这起 这名 这位 这家 这场 该案 该院 此案",
    "you your please 请 你 您 大家",
    """will expected scheduled due tomorrow next soon upcoming
    将 将于 将会 即将 定于 预计 拟 明天 明日 下周 届时""",
    """click subscribe newsletter cookies browser email caption photo image video advertisement getty www http
    https twitter login javascript embed copyright reprints 点击 转载 编辑 校对 来源 扫码 责编 版权 如下""",
    "主持 例行 记者会 发布会 答记者问 提问 问",
)


@dataclass
class Labelled:
    sentences: Sentences
    places: Ints
    rows: Ints
    labels: list[Record]

    def column(self, name: str) -> "np.ndarray":
        return np.array([label[name] for label in self.labels])


def read_labels() -> list[Record]:
    with LABELS.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def crc(sentence: str) -> str:
    return f"{zlib.crc32(sentence.encode()):08x}"


def read_labelled(data: Path) -> Labelled:
    """A label names its sentence by a checksum. One whose sentence is now split otherwise is dropped."""
    wanted: dict[str, dict[str, dict[str, Record]]] = defaultdict(lambda: defaultdict(dict))
    for label in read_labels():
        wanted[label["set"]][label["record"]][label["crc32"]] = label
    articles, found = [], []
    for name, of_record in wanted.items():
        records = [record for record in read_records(data, name) if record["id"] in of_record]
        for record, article in zip(records, as_articles(records), strict=True):
            articles.append(article)
            group = {"fold": zlib.crc32((record.get("topic") or record["id"]).encode()) % FOLDS}
            own = (of_record[record["id"]].pop(crc(text), None) for text in article.sentences)
            found += [label and label | group | {"lang": article.lang} for label in own]
    documents = defaultdict(list)
    for record in read_records(data, "alone-gum"):
        documents[record["id"].rpartition("-")[0]].append(record)
    with_sentences = [
        {"id": n, "lang": "en", "sentences": [r["sentence"] for r in own]} for n, own in documents.items()
    ]
    found += [gum_label(record) for own in documents.values() for record in own]
    written = tomllib.loads(LABELS.with_name("standalone_written.toml").read_text("utf-8"))
    for before, table in (([], written.pop("first")), (BEFORE_WRITTEN, written)):
        for name, texts in table.items():
            for text in texts:
                lang = "zh" if has_han(text) else "en"
                with_sentences.append({"id": text, "lang": lang, "sentences": [*before, text]})
                label = {"drawn": "written", "label": name, "preview": "0", "fold": -1, "lang": lang}
                found += [*[None] * len(before), label]
    articles += as_articles(with_sentences)
    rows = np.flatnonzero([label is not None for label in found])
    sentences = Sentences.of(articles, SEGMENTER)
    kinds = np.concatenate([classify(article.sentences, article.parts) for article in articles])
    places = standalone.places_of(kinds < Kind.FRAGMENT, sentences.offsets)
    assert len(found) == len(sentences.texts)
    return Labelled(sentences, places, rows, [found[row] for row in rows])


def gum_label(record: Record) -> Record | None:
    """Fragments are left out, and so is a sentence that lacks only its speaker."""
    needs = {need["kind"] for need in record["needs"]}
    if record["s_type"] not in ("decl", "sub", "multiple") or needs == {"speaker"}:
        return None
    label = "leans" if "pronoun" in needs else "context" if needs else "alone"
    fold = -1 if record["split"] == "train" else 0
    return {"set": "alone-gum", "drawn": "gum", "label": label, "preview": "", "fold": fold, "lang": "en"}


def read_unlabelled(data: Path) -> list[Article]:
    records = [r for name, count in UNLABELLED.items() for r in read_records(data, name)[:count]]
    return as_articles(records + read_half(data, "cnndm", held_out=False))


def choose_terms(unlabelled: Sentences, labelled: Labelled) -> Lexicon:
    counts = Counter(unlabelled.tokens.vocabulary.keys.tolist())
    terms = [term for term, count in counts.most_common() if count >= FEWEST_ARTICLES]
    # The words of notices are rare in news.
    is_residue = np.zeros(len(labelled.sentences.texts), bool)
    is_residue[labelled.rows] = labelled.column("label") == "residue"
    tokens = labelled.sentences.tokens.where(is_residue)
    terms += [t for t, n in Counter(tokens.vocabulary.keys[tokens.word_ids].tolist()).items() if n >= 2]
    return Lexicon(standalone.apart(np.concatenate([*map(keys_of, GROUPS), terms])))


def word_vectors(lexicon: Lexicon, *texts: Sentences) -> Floats:
    """The main directions of the terms' vectors from the encoder."""
    spellings = {}
    for vocabulary in (each.tokens.vocabulary for each in texts):
        spellings.update(zip(vocabulary.keys.tolist(), vocabulary.words, strict=True))
    vectors = Models().encode([spellings.get(key, "") for key in lexicon.keys[SHAPES:].tolist()])
    directions, sizes, _ = np.linalg.svd(vectors - vectors.mean(axis=0), full_matrices=False)
    main = (directions * np.sqrt(sizes))[:, :DIMENSIONS]
    return np.pad(main / np.sqrt((main**2).sum(axis=1).mean()), [(SHAPES, 0), (0, 0)])


def read(sentences: Sentences, places: Ints, lexicon: Lexicon) -> tuple[Sparse, Floats]:
    """A row for each sentence: the counts of its slots and terms, and its other features."""
    reading = Reading(sentences.tokens, sentences.texts, places, lexicon)
    shape = len(sentences.texts), len(SLOTS) * len(lexicon.keys)
    cells = sparse.csr_array((np.ones(len(reading.cells)), reading.cells, sentences.tokens.offsets), shape)
    return cells, reading.features(sentences.facts["has_quote"]).T


def fit_softmax(x: Sparse, classes: Ints, weights: Floats, ridge: float) -> Floats:
    """The logits of each class but the first, against that one."""
    truth, used = np.eye(classes.max() + 1)[classes], np.bincount(x.indices, minlength=x.shape[1]) > 1
    x = x[:, used]
    back = x.T.tocsr()

    def loss(flat: Floats) -> tuple[float, Floats]:
        chances = softmax(x @ flat.reshape(x.shape[1], -1), axis=1)
        slope = back @ ((chances - truth) * weights[:, None])
        misfit = -weights @ np.log((chances * truth).sum(axis=1) + 1e-300)
        return misfit + ridge / 2 * flat @ flat, slope.ravel() + ridge * flat

    start = np.zeros(x.shape[1] * truth.shape[1])
    best = minimize(
        loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 150, "ftol": 1e-5}
    ).x.reshape(x.shape[1], -1)
    logits = np.zeros((len(used), truth.shape[1] - 1))
    logits[used] = best[:, 1:] - best[:, :1]
    return logits


def word_basis(lexicon: Lexicon) -> Sparse:
    """A word's weight in a slot is the sum of one for the word and one for the word in that slot."""
    terms = len(lexicon.keys)
    slots = sparse.diags_array(np.repeat([0.3, 1, 1, 1, 1, 1, 2], terms))
    return sparse.hstack([sparse.vstack([sparse.eye_array(terms)] * len(SLOTS)) * 0.7, slots], format="csr")


def are_stop_words(lexicon: Lexicon) -> Bools:
    return (lexicon.keys >= 0) & (lexicon.keys % 2 == 1)


def fit_openings(unlabelled: Sentences, lexicon: Lexicon) -> Sparse:
    """How much each word in each slot speaks against a sentence being its article's first.

    There is a column for the stop words of each slot, and one for its other words.
    """
    is_first = unlabelled.positions == 0
    drawn = np.random.default_rng(0).random(len(is_first)) < 5 / (unlabelled.positions + 5)
    rows, basis = np.flatnonzero(drawn & (unlabelled.tokens.lengths > 5)), word_basis(lexicon)
    x = read(unlabelled, unlabelled.positions, lexicon)[0][rows] @ basis
    against = basis @ fit_softmax(x, 1 - is_first[rows], np.ones(len(rows)), 2 * OPENING_RIDGE)[:, 0]
    columns = (2 * np.arange(len(SLOTS))[:, None] + are_stop_words(lexicon)).ravel()
    return sparse.csr_array((against, (np.arange(len(against)), columns)))


def shared_weights(unlabelled: Sentences, labelled: Labelled, lexicon: Lexicon) -> Sparse:
    """By slot and term, what is known of it without labels. The first word has vectors of its own too."""
    slots = np.column_stack([np.ones(len(SLOTS)), 2.5 * np.eye(len(SLOTS))[-1]])
    vectors = sparse.kron(VECTOR_SCALE * slots, word_vectors(lexicon, labelled.sentences, unlabelled))
    return sparse.hstack([fit_openings(unlabelled, lexicon), vectors], format="csr")


def fit(labelled: Labelled, lexicon: Lexicon, shared: Sparse, among: Bools) -> Model:
    cells, features = (part[labelled.rows] for part in read(labelled.sentences, labelled.places, lexicon))
    # Grammar says more than subject matter does, so stop words may have larger weights.
    is_stop = np.tile(are_stop_words(lexicon), len(SLOTS))
    words = sparse.diags_array(np.where(is_stop, STOP_SCALE, 1.0)) @ word_basis(lexicon)
    members = np.column_stack([np.isin(lexicon.keys, keys_of(group)) for group in GROUPS])
    groups = 5 * sparse.kron(np.column_stack([np.eye(len(SLOTS)), np.ones(len(SLOTS))]), members)
    basis = sparse.hstack([words, groups, shared], format="csr")
    is_gum, scale = labelled.column("drawn") == "gum", 3
    # GUM's labels come from a rule, and have their own share of each class.
    draws = is_gum[:, None]
    x = sparse.hstack([cells @ basis, scale * features, scale * draws], format="csr")
    classes = np.array([CLASSES[label] for label in labelled.column("label")])
    weights = np.array([WEIGHTS.get(drawn, 1.0) for drawn in labelled.column("drawn")])
    news = among & ~is_gum
    previews = (labelled.column("preview") == "1").astype(int)
    found = np.hstack(
        [
            fit_softmax(x[among], classes[among], weights[among], RIDGE),
            fit_softmax(x[news], previews[news], weights[news], PREVIEW_RIDGE),
        ]
    )
    split = basis.shape[1]
    return Model(lexicon, basis @ found[:split] / standalone.UNIT, scale * found[split : -draws.shape[1]].T)


def print_errors(name: str, truth: Bools, found: Bools) -> None:
    missed, false = (truth & ~found).sum() / max(truth.sum(), 1), (found & ~truth).sum() / (~truth).sum()
    print(f"| {name} | {truth.sum()} of {len(truth)} | {missed:.1%} | {false:.1%} |")


def cross_validate(labelled: Labelled, lexicon: Lexicon, shared: Sparse) -> Floats:
    """The chances of each labelled sentence, by a model that has seen nothing of its topic."""
    sentences, folds = labelled.sentences, labelled.column("fold")
    reading, chances = (
        Reading(sentences.tokens, sentences.texts, labelled.places, lexicon),
        np.zeros((5, len(folds))),
    )
    for fold in range(FOLDS):
        model = fit(labelled, lexicon, shared, folds != fold)
        found = standalone.judge(reading, sentences.facts["has_quote"], model)
        chances[:, folds == fold] = np.array(found)[:, labelled.rows[folds == fold]]
    return chances


def print_scores(labelled: Labelled, chances: Floats) -> None:
    found, lengths = standalone.Chances(*chances), labelled.sentences.tokens.lengths[labelled.rows]
    labels, is_gum = labelled.column("label"), labelled.column("drawn") == "gum"
    print("| judgement | true | missed | false alarms |\n| --- | --- | --- | --- |")
    # Those that were sought for being hard would say little of ordinary text.
    is_drawn = np.isin(labelled.column("drawn"), ["random", "opening"])
    groups = {lang: is_drawn & (labelled.column("lang") == lang) for lang in ("en", "zh")}
    for name, own in (groups | {"alone-gum": is_gum & (labelled.column("fold") == 0)}).items():
        news = own & (labels != "residue")
        print_errors(
            f"{name}: needs earlier text",
            np.isin(labels, ["leans", "context"])[news],
            ~standalone.stands_alone(found)[news],
        )
        print_errors(
            f"{name}: needs the sentence before", labels[news] == "leans", standalone.is_leaning(found)[news]
        )
        if name in groups:
            print_errors(
                f"{name}: residue or no news",
                labels[own] == "residue",
                standalone.is_residue(found, lengths)[own],
            )
            print_errors(
                f"{name}: preview", labelled.column("preview")[own] == "1", standalone.is_preview(found)[own]
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("--cross-validate", action="store_true", help="print held-out errors; write nothing")
    arguments = parser.parse_args()
    logging.disable(logging.WARNING)
    labelled, unlabelled = (
        read_labelled(arguments.data),
        Sentences.of(read_unlabelled(arguments.data), SEGMENTER),
    )
    lexicon = choose_terms(unlabelled, labelled)
    shared = shared_weights(unlabelled, labelled, lexicon)
    if arguments.cross_validate:
        print_scores(labelled, cross_validate(labelled, lexicon, shared))
    else:
        standalone.save_model(fit(labelled, lexicon, shared, np.ones(len(labelled.rows), bool)))


if __name__ == "__main__":
    main()
