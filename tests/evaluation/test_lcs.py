import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graphsum.evaluation.lcs import union_lcs


def full_table_positions(reference, candidate, exponent):
    """The textbook algorithm, with no shortcut: each cell holds a weight, a run length and a path."""
    empty = (0.0, 0, frozenset())
    cells = {}
    for i, token in enumerate(reference):
        for j, other in enumerate(candidate):
            if token == other:
                weight, run, path = cells.get((i - 1, j - 1), empty)
                cells[i, j] = (weight + (run + 1) ** exponent - run**exponent, run + 1, path | {i})
            else:
                up, left = cells.get((i - 1, j), empty), cells.get((i, j - 1), empty)
                weight, _, path = up if up[0] >= left[0] else left
                cells[i, j] = (weight, 0, path)
    return cells.get((len(reference) - 1, len(candidate) - 1), empty)[2]


@settings(max_examples=300)
@given(st.text("abcdxy", max_size=20), st.text("abcdpq", max_size=20), st.sampled_from([1, 1.2]))
def test_the_shortcuts_give_what_the_full_table_gives(reference, candidate, exponent):
    positions = full_table_positions(reference, candidate, exponent)
    runs = "".join("#" if i in positions else " " for i in range(len(reference))).split()
    expected = sum(len(run) ** exponent for run in runs)
    assert union_lcs([tuple(reference)], [tuple(candidate)], exponent) == pytest.approx(expected)


def test_matches_from_several_candidate_sentences_are_united():
    assert union_lcs([tuple("abcde")], [tuple("abxy"), tuple("axcye")], 1) == 4


def test_a_candidate_token_is_credited_once():
    assert union_lcs([tuple("ab"), tuple("ab")], [tuple("ab")], 1) == 2
