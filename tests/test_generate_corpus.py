import gzip
import json
import subprocess
import sys

from tests.support import ROOT


def generate(path, *options):
    subprocess.run([sys.executable, ROOT / "scripts" / "generate_corpus.py", path, *options], check=True)
    return [json.loads(line) for line in gzip.decompress(path.read_bytes()).splitlines()]


def test_generated_articles_are_distinct_english_and_repeat_with_their_seed(tmp_path, store):
    path = tmp_path / "news.jsonl.gz"
    other = generate(path, "--articles", "200", "--seed", "1")
    articles = generate(path, "--articles", "200")
    assert articles == generate(path, "--articles", "200") != other
    store.ingest(path)
    query = "SELECT count(DISTINCT text), count(date), group_concat(DISTINCT lang) FROM documents"
    assert [tuple(row) for row in store.sql(query)] == [(200, 200, "en")]


def test_one_story_has_one_topic(tmp_path):
    articles = generate(tmp_path / "story.jsonl.gz", "--one-story", "--articles", "30")
    assert [article["topic"] for article in articles] == ["story-1"] * 30


def test_a_book_is_one_document_of_the_sentences_asked_for(tmp_path, store):
    path = tmp_path / "book.jsonl.gz"
    generate(path, "--book", "--sentences", "450")
    store.ingest(path)
    assert [count for (count,) in store.sql("SELECT sentence_count FROM documents")] == [450]
