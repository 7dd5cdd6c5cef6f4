import gzip
import json
import re
import subprocess
import sys
from importlib.util import find_spec

import pytest

from graphsum import Store
from tests.support import EXAMPLES, ROOT, write_jsonl

pytestmark = pytest.mark.skipif(find_spec("matplotlib") is None, reason="needs the reproduce extra")


def reproduce(*arguments):
    command = [sys.executable, ROOT / "scripts" / "reproduce.py", *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


def rows_of(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def cells(path, first):
    """The other cells of each table row that starts with `first`."""
    lines = path.read_text("utf-8").splitlines()
    return [line[2:-2].split(" | ")[1:] for line in lines if line.startswith(f"| {first} |")]


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    references = rows_of(ROOT / "tests" / "data" / "example-references.jsonl")
    by_id = {row["id"]: row for row in references if "id" in row}

    def articles(*names):
        return [by_id[row["id"]] | row for name in names for row in rows_of(EXAMPLES / f"{name}.jsonl")]

    write_jsonl(folder / "duc2001.jsonl", articles("bridge-closure", "stolen-violin"))
    write_jsonl(folder / "duc2001-topics.jsonl", [row for row in references if "id" not in row])
    write_jsonl(folder / "gum-wikinews.jsonl", articles("stolen-violin"))
    chinese = write_jsonl(folder / "chinese.jsonl", articles("tea-frost"))
    (folder / "vcsum-zh.jsonl.gz").write_bytes(gzip.compress(chinese.read_bytes()))
    translated = [
        row | {"references_zh": row["translations"][:1]} for row in articles("whale-rescue/wire-reports")
    ]
    write_jsonl(folder / "wmt-news.jsonl", translated)
    write_jsonl(folder / "ntrex.jsonl", translated)
    return folder


@pytest.fixture(scope="module")
def results(data):
    done = reproduce(data, "--out", data / "results")
    assert done.returncode == 0, done.stderr
    return data / "results"


def test_every_part_is_written_with_its_plots(results):
    pages = sorted(results.glob("*.md"))
    assert [page.stem for page in pages] == ["bilingual", "collabsum", "default", "sweeps"]
    plots = [name for page in pages for name in re.findall(r"\]\((.+\.png)\)", page.read_text("utf-8"))]
    assert [(results / name).read_bytes()[1:4] for name in plots] == [b"PNG"] * 2


def test_a_sweep_runs_from_inter_through_union_to_intra(results):
    [(clustering_f, *by_links)] = cells(results / "collabsum.md", "given")
    intra, inter, _, union = (cell.split(" / ")[0].rstrip("↑↓") for cell in by_links)
    assert clustering_f == "1.000"
    assert cells(results / "sweeps.md", "given")[0][::5] == [inter, union, intra]


def test_the_default_s_figure_is_the_one_that_evaluate_gives(data, results):
    with Store(":memory:") as store:
        store.ingest(data / "duc2001.jsonl")
        store.rank(overflow=True)
        recall = store.evaluate(data / "duc2001.jsonl", limit=100).scores["ROUGE-1"].recall
    summaries, rouge_1, *_ = cells(results / "default.md", "coverage")[0]
    assert (summaries, rouge_1.split()[0]) == ("8", f"{100 * recall.mean:.2f}")


def test_the_first_translation_is_scored_against_the_chinese_references(results):
    assert cells(results / "bilingual.md", "the first sentence")[0][0].startswith("100.00")


def test_a_missing_file_is_named_in_one_line_before_any_work(tmp_path):
    done = reproduce(tmp_path, "--out", tmp_path / "results", "--only", "sweeps")
    [line] = done.stderr.splitlines()
    assert done.returncode == 1
    assert "duc2001.jsonl" in line
    assert "wmt-news" not in line
    assert not (tmp_path / "results").exists()
