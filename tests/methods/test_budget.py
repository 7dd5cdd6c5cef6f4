import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graphsum import summarize
from graphsum.text.words import Segmenter
from tests import dense

METHODS = ["collab", "lead", "coverage"]
FIVE = "The ferry left at dawn. Owls hunt mice. Steel rusts in rain. Bread needs flour. Snow shut the pass."

english = st.lists(st.sampled_from(dense.ENGLISH), min_size=1, max_size=12).map(
    lambda w: " ".join(w).capitalize() + "."
)
chinese = st.lists(st.sampled_from(dense.CHINESE), min_size=1, max_size=12).map(lambda w: "".join(w) + "。")
documents = st.lists(
    st.lists(english, min_size=1, max_size=8) | st.lists(chinese, min_size=1, max_size=8),
    min_size=1,
    max_size=3,
)


@settings(max_examples=60)
@given(
    documents,
    st.sampled_from(METHODS),
    st.sampled_from(["document", "cluster"]),
    st.sampled_from(["words", "chars", "sentences"]),
    st.integers(1, 60),
)
def test_a_summary_keeps_its_budget_unless_no_sentence_fits(documents, method, per, unit, size):
    summaries = summarize(
        [{"sentences": s} for s in documents], method=method, per=per, clustering="one", **{unit: size}
    )
    assert len(summaries) == (len(documents) if per == "document" else 1)
    measure = {"words": Segmenter().count_words, "chars": len, "sentences": lambda _: 1}[unit]
    for summary in summaries:
        texts = [sentence.text for sentence in summary.sentences]
        spent = len(summary.text) if unit == "chars" else sum(map(measure, texts))
        assert texts
        assert (len(texts) == 1 and spent >= size) if summary.over_budget else spent <= size
        assert sorted(sentence.pick for sentence in summary.sentences) == list(range(1, len(texts) + 1))


def sentence_of(words, first):
    return " ".join([first, *(f"{first.lower()}{number}" for number in range(words - 1))]) + "."


def test_a_sentence_that_does_not_fit_is_passed_over():
    record = {"sentences": [sentence_of(6, "Ash"), sentence_of(30, "Elm"), sentence_of(9, "Oak")]}
    assert [s.position for s in summarize(record, method="lead", words=15)[0].sentences] == [0, 2]
    assert [s.position for s in summarize(record, method="lead", words=15, overflow=True)[0].sentences] == [
        0,
        1,
    ]


@pytest.mark.parametrize("method", METHODS)
def test_where_nothing_fits_the_best_sentence_is_marked_over_budget(method):
    (summary,) = summarize(FIVE, method=method, words=2)
    assert summary.over_budget
    assert len(summary.sentences) == 1


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("budget", "count"),
    [({"sentences": 2}, 2), ({"sentences": 9}, 5), ({"ratio": 0.1}, 1), ({"ratio": 0.6}, 3)],
)
def test_budgets_in_sentences_are_met_exactly(method, budget, count):
    assert len(summarize(FIVE, method=method, **budget)[0].sentences) == count


def test_a_budget_in_characters_counts_the_spaces_between_sentences():
    assert summarize("Owls hunt. Cats nap.", method="lead", chars=20)[0].text == "Owls hunt. Cats nap."
    assert summarize("Owls hunt. Cats nap.", method="lead", chars=19)[0].text == "Owls hunt."
    assert (
        summarize("港口重开。货轮进港。工人复工。", method="lead", chars=10)[0].text == "港口重开。货轮进港。"
    )
