import codecs
import csv
import io

from markdown_it import MarkdownIt


def rows_of(path):
    return list(csv.DictReader(io.StringIO(path.read_bytes().decode("utf-8-sig"), newline="")))


def test_csv_has_the_mark_that_excel_needs_and_a_row_per_sentence(examples, tmp_path):
    examples.rank(method="collab", clustering="given", per="cluster")
    examples.export(tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_bytes().startswith(codecs.BOM_UTF8 + b"run,")
    rows = rows_of(tmp_path / "out.csv")
    assert [(int(row["sentence_id"]), row["text"], float(row["score"])) for row in rows] == [
        (sentence.id, sentence.text, sentence.score)
        for summary in examples.show()
        for sentence in summary.sentences
    ]
    assert any("茶" in row["text"] for row in rows)
    for options, count in [({"top": 2}, 2), ({"cluster": 3}, 1)]:
        examples.export(tmp_path / "out.csv", **options)
        assert len({row["cluster"] for row in rows_of(tmp_path / "out.csv")}) == count


def test_no_cell_is_a_formula(store, tmp_path):
    sentences = ["=1+1 is two.", '-2, "said" he.', "＝SUM(A1) too."]
    store.add({"id": "@name", "title": "+title", "sentences": sentences})
    store.rank(method="lead")
    store.export(tmp_path / "out.csv")
    rows = rows_of(tmp_path / "out.csv")
    assert [row["text"] for row in rows] == [f"'{sentence}" for sentence in sentences]
    assert {(row["summary_of"], row["document"], row["title"]) for row in rows} == {
        ("'@name", "'@name", "'+title")
    }


def test_markdown_cites_each_source_and_renders_no_markup_of_theirs(store, tmp_path):
    store.add(
        [
            {
                "id": "a",
                "title": "A](x)",
                "url": "javascript:alert(1)",
                "sentences": ["<i>Cats</i> *nap* ![a](b)."],
            },
            {
                "id": "b",
                "title": "Dogs",
                "url": "https://example.org/a (b)",
                "sentences": ["# 1. Dogs `bark`."],
            },
        ]
    )
    store.rank(method="lead", clustering="one", per="cluster")
    store.export(tmp_path / "out.md")
    html = MarkdownIt().render((tmp_path / "out.md").read_text("utf-8"))
    assert "<li>&lt;i&gt;Cats&lt;/i&gt; *nap* ![a](b). [1, sentence 1]</li>" in html
    assert "<li># 1. Dogs `bark`. [2, sentence 1]</li>" in html
    assert "<li>A](x) (a)</li>" in html
    assert '<li><a href="https://example.org/a%20%28b%29">Dogs (b)</a></li>' in html
