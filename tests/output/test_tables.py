import csv
import io
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphsum.output.tables import table_lines

LINE_BREAKS = [c for c in map(chr, range(sys.maxunicode + 1)) if len(f"a{c}b".splitlines()) > 1]


def parsed(text):
    return list(csv.reader(io.StringIO(text, newline="")))


@pytest.mark.parametrize("ending", [*LINE_BREAKS, "\r\n", "\t", ";"], ids=ascii)
def test_whatever_could_end_a_row_or_a_cell_is_quoted_in_cells_and_headers(ending):
    text = f"Closed{ending}=1+1"
    assert list(table_lines([text, "n"], [[text, -1]], "csv")) == [f'"{text}",n', f'"{text}",-1']


@given(st.lists(st.text(st.sampled_from([*LINE_BREAKS, *"=+-@,;\"' \ta港"])), min_size=1, max_size=3))
def test_any_text_comes_back_from_csv_as_one_cell_that_is_no_formula(cells):
    header, row = parsed("\n".join(table_lines(cells, [cells], "csv")))
    assert header == row
    for cell, text in zip(row, cells, strict=True):
        assert cell in (text, f"'{text}")
        assert not cell.lstrip().startswith(("=", "+", "-", "@"))


@pytest.mark.parametrize(
    "command",
    [
        ("show",),
        ("search", "closed"),
        ("explain", 1),
        ("sql", "SELECT text FROM sentences"),
        ("export", "out.csv"),
    ],
    ids=lambda command: command[0],
)
def test_a_carriage_return_starts_no_row_in_any_command(store, cli, tmp_path, command):
    store.add([{"sentences": ["Closed\r=1+1"]}])
    store.rank(method="lead")
    printed = cli(*command, "--format", "csv").stdout or (tmp_path / "out.csv").read_bytes().decode(
        "utf-8-sig"
    )
    header, row = parsed(printed)
    assert row[header.index("text")] == "Closed\r=1+1"
