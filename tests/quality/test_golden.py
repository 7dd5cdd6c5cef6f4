"""Each method's summaries of the examples, word for word, so that no change to them goes unread."""

from pathlib import Path

GOLDEN = Path(__file__).with_name("golden.txt")
STORIES = {"per": "cluster", "words": 60}
TRANSLATED = {"topic": "whale-rescue", "clustering": "one", "per": "cluster", "sentences": 3}
CASES = [
    {"words": 40},
    STORIES,
    {**STORIES, "position_bias": 0},
    {**STORIES, "topic": "bridge-closure", "query": "What will the repair cost?"},
    {**TRANSLATED, "to": "zh"},
    {"method": "collab", "sentences": 1},
    {"method": "collab", **STORIES},
    {"method": "lead", **STORIES},
    *({"method": name, **TRANSLATED} for name in ("simfusion", "corank", "baseline-en", "baseline-cn")),
]


def lines_of(store, options):
    yield "# " + ", ".join(f"{name}={value}" for name, value in options.items())
    for summary in store.show(run=store.rank(**options).id):
        yield f"\n{summary.document or f'cluster {summary.cluster}'} ({', '.join(summary.keywords)})"
        yield from (f"  {sentence.text}" for sentence in summary.sentences)
    yield ""


def test_the_summaries_are_the_golden_ones(articles, renewing):
    text = "\n".join(line for options in CASES for line in lines_of(articles, options))
    if renewing:
        GOLDEN.write_text(text, "utf-8", newline="\n")
    advice = "if this is meant, run `GRAPHSUM_RENEW=1 scripts/test tests/quality` and read the diff"
    assert text == GOLDEN.read_text("utf-8"), advice
