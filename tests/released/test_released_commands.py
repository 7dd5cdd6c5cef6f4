"""A shell script written against release 0.1.0: every command, flag and output format."""

import json
import re
import shlex

import pytest

from tests.released.sample import ENGLISH, RECORDS, REFERENCES
from tests.released.surface import FIELDS, FLAGS
from tests.support import write_jsonl

FILTERS = "--since 2024-03 --until 2024-03-06 --topic sea --topic books --match noon"
READING = (
    "--on-conflict replace --encoding utf-8 --input-format jsonl --date-order dmy "
    "--id-field id --title-field title --topic-field topic --date-field date --url-field ''"
)
RANKINGS = [
    "--method collab --links union --lambda 0.7 --damping 0.8 --position-bias 2 --words 9 --overflow",
    "--method corank --alpha 0.3 --skip-untranslated --sentences 1",
    "--to zh --skip-untranslated --chars 20 --per cluster --user-dict words.txt",
    "--query storms --ratio 0.5 --clustering kmeans --clusters 2 --seed 3",
    FILTERS,
]


@pytest.fixture
def shell(cli, released, tmp_path):
    """Runs a command line that must succeed, and gives its output."""
    write_jsonl(tmp_path / "news.jsonl", RECORDS[:4])
    write_jsonl(tmp_path / "references.jsonl", REFERENCES)
    (tmp_path / "words.txt").write_text("北岸\n", "utf-8")

    def run(line):
        done = cli(*shlex.split(line))
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


def test_each_command_has_all_its_flags(shell):
    assert re.search(r"\d+\.\d+", shell("--version"))
    for command, flags in FLAGS.items():
        assert set(flags.split()) <= set(re.findall(r"--[a-z-]+", shell(f"{command} --help"))), command


@pytest.mark.parametrize(
    ("line", "fields"),
    [
        (f"show --run 1 --document port --top 1 {FILTERS}", FIELDS["Summary"]),
        ("show --cluster 1 --new --run 1", FIELDS["Summary"]),
        (f"search reopened --run 1 --limit 1 {FILTERS}", FIELDS["Hit"]),
        ("explain port:0 --run 1", FIELDS["Explanation"]),
        ("runs", FIELDS["Run"]),
        ("sql 'SELECT name, lang FROM documents'", "name lang"),
        (
            "evaluate references.jsonl --run 1 --against 2 --no-stem --limit 50 --unit char --wait 1",
            FIELDS["Evaluation"],
        ),
        ("evaluate references.jsonl --run 1 --stem --unit word", FIELDS["Evaluation"]),
    ],
    ids=lambda text: text.split()[0],
)
def test_results_come_in_every_format_and_json_keeps_its_fields(shell, line, fields):
    for name in ("text", "csv", "markdown"):
        assert shell(f"{line} --db graphsum.db --format {name}").strip()
    whole = json.loads(shell(f"{line} --format json"))
    lines = [json.loads(text) for text in shell(f"{line} --format jsonl").splitlines()]
    is_single = line.startswith(("explain", "evaluate"))
    assert set(fields.split()) <= (whole if is_single else whole[0]).keys()
    if line.startswith("evaluate"):
        fields = "run metric measure mean low high summaries clustering_f signature"
    assert set(fields.split()) <= lines[0].keys()


@pytest.mark.parametrize("options", RANKINGS)
def test_summarize_is_ingest_rank_and_show(shell, options):
    def texts(line):
        return [summary["text"] for summary in json.loads(shell(f"{line} --top 1 --format json"))]

    shell(f"ingest news.jsonl --db new.db {READING} --jobs 1 --wait 1")
    shell(f"rank --db new.db {options} --jobs 1 --wait 1")
    assert texts("show --db new.db") == texts(f"summarize news.jsonl {READING} {options} --jobs 1") != []


def test_a_days_work_runs_as_it_did(shell, released, endpoint, tmp_path):
    (tmp_path / "feed" / "sea").mkdir(parents=True)
    write_jsonl(tmp_path / "feed/sea/a.jsonl", [{"id": "a", "date": "2024-03-06", "text": ENGLISH[4]}])
    shell("ingest feed --folders-as-topics")
    shell("rank --update")
    chat = f"--translator other --endpoint {endpoint} --batch-size 1 --timeout 30"
    shell(f"translate {chat} {FILTERS} --include-supplied --jobs 1 --wait 1")
    assert "渡轮" in shell(f"summarize feed --folders-as-topics --to zh {chat}")
    shell(f"report page.html --top 1 {FILTERS} --run 2")
    for name in ("graphml", "gexf"):
        shell(f"export graph --run 4 --cluster 1 --format {name}")
        assert f"<{name}" in (tmp_path / "graph").read_text("utf-8")
    for name in ("json", "markdown", "csv"):
        shell(f"export summaries --run 2 --top 1 --format {name}")
        assert ENGLISH[3] in (tmp_path / "summaries").read_text("utf-8")
    choice = "--document a --source feed --since 2024 --until 2024"
    shell(f"remove {choice} --dry-run")
    assert released.runs()[-1].base_run_id == 10
    shell(f"remove {choice} --yes --vacuum --wait 1")
    shell("remove --run 9 --run 10 --yes")
    assert released.runs()[-1].id == 8
    shell("check")


def test_exit_statuses_tell_failure_from_wrong_usage(cli, released):
    assert (cli("show", "--run", 99).returncode, cli("rank", "--words", 0).returncode) == (1, 2)
