"""Scores summa and sumy as graphsum's own runs are scored.

Both return a summary in reading order, which a cut would punish at random. So each is asked for its ranking
of all the sentences, and the scorer cuts that, best first, at the limit.
`Store.evaluate` scores only stored runs, hence the calls to the scorer itself.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from importlib.metadata import version
from importlib.util import find_spec
from typing import Any

from peers import PEERS, PlainTokenizer

from graphsum import Evaluation
from graphsum.evaluation.references import read_references
from graphsum.evaluation.rouge import RougeSettings, rouge
from graphsum.evaluation.significance import estimate, paired_difference
from reproduction.corpus import Corpus
from reproduction.markdown import table, with_interval, with_test

ARTICLE_RECALLS = """
    SELECT name, recall FROM rouge_scores JOIN documents ON documents.id = document_id
    WHERE evaluation_id = ? AND metric = ?
"""
TOPIC_RECALLS = """
    SELECT DISTINCT topic, recall FROM rouge_scores
    JOIN cluster_members AS members USING (run_id, cluster)
    JOIN documents ON documents.id = members.document_id
    WHERE evaluation_id = ? AND metric = ?
"""


def comparison(corpus: Corpus, ours: Evaluation, metrics: Sequence[str], per_topic: bool) -> Iterator[str]:
    query = TOPIC_RECALLS if per_topic else ARTICLE_RECALLS
    our_recalls = {metric: dict(corpus.store.sql(query, [ours.id, metric])) for metric in metrics}
    subjects = sorted(our_recalls[metrics[0]])
    texts = _texts(corpus, per_topic)
    references = read_references([corpus.references])
    references_for = references.for_topic if per_topic else references.for_document
    settings = RougeSettings(**corpus.scoring)
    rows = []
    for peer in PEERS:
        package = peer.partition("-")[0]
        if find_spec(package) is None:
            yield f"{peer} is not installed; `scripts/setup benchmark` adds it."
            continue
        ranked = _sumy(peer) if package == "sumy" else {"summa": _summa, "lede": _lede}[package]
        scores = [rouge(ranked(texts[key]), references_for(key, "en"), settings, metrics) for key in subjects]
        means, differences = [], []
        for metric in metrics:
            recalls = [score[metric].recall for score in scores]
            means.append(with_interval(estimate(recalls)))
            test = paired_difference(recalls, [our_recalls[metric][key] for key in subjects])
            differences.append(with_test(test))
        rows.append([f"{peer} {version(package)}", len(scores), *means, *differences])
    if rows:
        yield table(["system", "summaries", *metrics, *(f"{m} less coverage's" for m in metrics)], rows)


def _texts(corpus: Corpus, per_topic: bool) -> dict[str, str]:
    parts = defaultdict(list)
    for name, topic, text in corpus.store.sql("SELECT name, topic, text FROM documents ORDER BY id"):
        parts[topic if per_topic else name].append(text)
    return {subject: "\n\n".join(texts) for subject, texts in parts.items()}


def _lede(text: str) -> list[str]:
    """It gives no ranking, so it gets a little more than the budget."""
    import lede

    return [lede.summarize(text, max_length=700).summary]


def _summa(text: str) -> list[str]:
    from summa.summarizer import summarize

    return [sentence for sentence, _ in sorted(summarize(text, ratio=1, scores=True), key=lambda s: -s[1])]


def _sumy(peer: str) -> Callable[[str], list[str]]:
    from sumy.nlp.stemmers import Stemmer
    from sumy.parsers.plaintext import PlaintextParser
    from sumy.summarizers.lex_rank import LexRankSummarizer
    from sumy.summarizers.text_rank import TextRankSummarizer
    from sumy.utils import get_stop_words

    method = (TextRankSummarizer if peer == "sumy-textrank" else LexRankSummarizer)(Stemmer("english"))
    method.stop_words = get_stop_words("english")

    def ranked(text: str) -> list[str]:
        best_first: list[Any] = []

        def keep_all(rated: list[Any]) -> list[Any]:
            best_first.extend(rated)
            return rated

        # In place of a count, sumy takes a function, which it shows the sentences in order of rating.
        method(PlaintextParser(text, PlainTokenizer()).document, keep_all)
        return [str(rated.sentence) for rated in best_first]

    return ranked
