import json

import pytest

from graphsum import InputError, evaluate_timeline

MADE = {
    "2010-04-20": "An explosion on the rig killed eleven workers.",
    "2010-04-23": "The burning rig sank, and oil began leaking into the gulf.",
    "2010-06-01": "Prosecutors opened a criminal inquiry.",
}
REFERENCES = [
    {"2010-04-20": "Eleven workers are killed in an explosion on the rig.", "2010-04-22": "The rig sinks."},
    {"2010-04-22": "Oil is leaking from the burning rig.", "2010-05-30": "A criminal inquiry is opened."},
]


def test_a_timeline_is_perfect_against_itself():
    assert {score.f for score in evaluate_timeline(MADE, MADE).scores.values()} == {1}


def test_a_day_off_halves_the_words_and_loses_the_date():
    scores = evaluate_timeline({"2010-04-21": "渡轮起火沉没。"}, {"2010-04-20": "渡轮起火沉没。"}).scores
    assert [score.f for score in scores.values()] == [0, 0.5, 0.5]


def test_an_empty_timeline_scores_nothing():
    assert {score.f for score in evaluate_timeline([], MADE).scores.values()} == {0}


def test_the_scores_are_those_of_tilse():
    """Of version 0.2.1, by `evaluate_dates` and `evaluate_align_date_content_costs_many_to_one`."""
    scores = evaluate_timeline(MADE, *REFERENCES).scores.values()
    assert [value for score in scores for value in (score.recall, score.precision)] == pytest.approx(
        [0.333333, 0.333333, 0.642857, 0.28125, 0.333333, 0.128205], abs=1e-6
    )


def test_the_command_scores_files_without_a_store(cli, tmp_path):
    (tmp_path / "made.jsonl").write_text(
        "\n".join(json.dumps({"date": d, "text": t}) for d, t in MADE.items())
    )
    rows = [
        {"topic": "oil", "timelines": [list(days.items()) for days in REFERENCES]},
        {"topic": "flu", "timelines": [[["2009-04-27", "Flu spreads."]]]},
    ]
    (tmp_path / "all.jsonl").write_text("\n".join(map(json.dumps, rows)))
    command = "evaluate", "all.jsonl", "--timeline", "made.jsonl"
    done = cli(*command, "--topic", "oil", "--format", "jsonl")
    assert list(map(json.loads, done.stdout.splitlines())) == evaluate_timeline(MADE, *REFERENCES).records()
    assert "aligned ROUGE-2" in cli(*command, "--topic", "oil").stdout
    assert "flu, oil" in cli(*command).stderr
    assert cli(*command, "--run", "1").returncode == 2
    assert not (tmp_path / "graphsum.db").exists()


@pytest.mark.parametrize("text", ["", "not JSON", '{"date": "soon", "text": ""}', "[1]", '{"timelines": 3}'])
def test_a_file_that_holds_no_timeline_is_an_input_error(tmp_path, text):
    (tmp_path / "wrong.json").write_text(text)
    with pytest.raises(InputError):
        evaluate_timeline(MADE, tmp_path / "wrong.json")
