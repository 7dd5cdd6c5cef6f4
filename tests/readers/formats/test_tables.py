import datetime

import pytest

from graphsum.readers.records import Record
from tests.readers.samples import as_strict, delimited, repacked, workbook


def summary(items):
    return [(item.row, item.text if isinstance(item, Record) else item.outcome) for item in items]


@pytest.mark.parametrize(
    "content",
    [
        'id,text\n007,"Owls hunt, bats too."\n',
        "id;text\n007;Owls hunt, bats too.\n",
        "sep=|\nid|text\n007|Owls hunt, bats too.\n",
        'Night news,\nExported,today\n\n ID , TEXT \n,\n007, "Owls hunt, bats too."\n\n',
        'Content\nid,Body,,\n="007","Owls hunt, bats too.",,\nid,Body,,\n',
        "编号\t正文\n007\tOwls\xa0hunt, bats too.",
    ],
)
def test_tables_as_people_save_them(read, content):
    [record] = read("a.csv", content)
    assert (record.id, record.text, record.metadata) == ("007", "Owls hunt, bats too.", {})


def test_rows_are_numbered_as_a_spreadsheet_shows_them(read):
    items = read("a.csv", 'News\nid,text\n1,"The ferry left\nat dawn."\n\n2,\n3,Owls hunt.\n')
    assert summary(items) == [(3, "The ferry left at dawn."), (5, "skipped"), (6, "Owls hunt.")]


def test_one_column_keeps_its_commas(read):
    assert summary(read("a.csv", "text\nHead, body, tail.\n")) == [(2, "Head, body, tail.")]


def test_an_unknown_text_column_is_not_guessed(read):
    content = "kind;words\narticle;Owls hunt.\n"
    [problem] = read("a.csv", content)
    assert "--text-field (found: 'kind', 'words')" in problem.reason
    assert summary(read("a.csv", content, text_field="WORDS")) == [(2, "Owls hunt.")]


def test_a_named_column_has_to_exist(read):
    [problem] = read("a.csv", "desk,text\nnight,a\n", topic_field="dsek")
    assert "'dsek', which --topic-field names" in problem.reason


def test_repeated_and_missing_column_names_lose_no_cells(read):
    [record] = read("a.csv", "text,tag,tag,\na,x,y,z\n")
    assert record.metadata == {"tag": "x", "tag column 3": "y", "column 4": "z"}


def test_a_huge_cell_is_read_whole(read):
    text = "Owls hunt. " * 30_000 + "End."
    assert read("a.csv", delimited([["id", "text"], [1, text]]))[0].text == text


def test_a_cell_holds_a_list_as_json_or_as_lines(read):
    [record] = read("a.csv", delimited([["sentences", "translations"], ['["A.", "B."]', "甲。\n乙。"]]))
    assert (record.sentences, record.translations) == (("A.", "B."), ("甲。", "乙。"))


@pytest.mark.parametrize(("cell", "text"), [("c", "c"), ('"c, d"', "c, d"), ('12 by 5"', '12 by 5"')])
def test_an_unclosed_quote_fails_its_row_and_swallows_no_other(read, cell, text):
    items = read("a.csv", f'id,text\n1,"a\n2,b\n3,{cell}\n')
    assert summary(items) == [(2, "failed"), (3, "b"), (4, text)]
    assert "quote on line 2" in items[0].reason


def test_endless_stray_quotes_stop_the_reading(read):
    assert "too many quotes" in read("a.csv", "id,text\n" + 'a","b\n' * 5000)[-1].reason


def test_an_unquoted_delimiter_does_not_cut_a_text_short(read):
    assert summary(read("a.csv", "id,text\n1,Owls hunt, bats too.\n2,b\n")) == [(2, "failed"), (3, "b")]


def test_quotes_in_an_unquoted_tsv_are_text(read):
    items = read("a.tsv", 'id\ttext\nx\t"Go," she said.\ny\t"It is late.\nz\tWe leave."\n')
    assert [record.text for record in items] == ['"Go," she said.', '"It is late.', 'We leave."']


def test_excel_cells_keep_their_meaning(read):
    rows = [
        ["Night news"],
        [],
        [None, "ID", "Date", "Text", "Views"],
        [None, 12, datetime.datetime(2024, 3, 5), "The ferry left_x000D_\nat dawn.", 7],
        [None, 13, 45357, "Owls hunt.", "#DIV/0!"],
    ]
    assert read("a.xlsx", workbook(News=rows)) == [
        Record("The ferry left at dawn.", id="12", date="2024-03-05", metadata={"Views": 7}, row=4),
        Record("Owls hunt.", id="13", date="2024-03-06", row=5),
    ]


def test_every_sheet_is_accounted_for(read):
    book = workbook(Notes=[["Collected in spring"]], May=[["text"], ["a"]], Blank=[], June=[["正文"], ["b"]])
    notes, may, june = read("a.xlsx", book)
    assert notes.outcome == "skipped"
    assert notes.reason.startswith("sheet 'Notes': no field is called text")
    assert (may, june) == (
        Record("a", metadata={"sheet": "May"}, row=2),
        Record("b", metadata={"sheet": "June"}, row=2),
    )


def test_a_workbook_with_no_text_column_anywhere_fails(read):
    assert summary(read("a.xlsx", workbook(A=[["x"], [1]], B=[["y"], [2]]))) == [(None, "failed")] * 2


def test_joined_files_may_order_their_columns_differently(read):
    items = read("a.csv", "id,text\n1,Owls hunt.\ntext,id\nBats fly.,2\n")
    assert [(record.id, record.text) for record in items] == [("1", "Owls hunt."), ("2", "Bats fly.")]


def test_a_row_of_data_is_not_taken_for_the_header(read):
    [problem] = read(
        "a.csv", "kind,via,words\nnote,mail,a\narticle,link,Owls hunt in the dark wood.\nnote,mail,b\n"
    )
    assert "found: 'kind', 'via', 'words'" in problem.reason


def test_a_mark_for_no_value_is_no_text(read):
    assert summary(read("a.csv", "id,text\n1,NA\n2,\\N\n3,NULL\n")) == [(row, "skipped") for row in (2, 3, 4)]


def test_a_cell_holds_a_list_as_pandas_writes_it(read):
    sentences = ["It's late.", "Owls hunt."]
    record, problem = read("a.csv", delimited([["id", "sentences"], [1, str(sentences)], [2, "['A.' 'B.']"]]))
    assert (list(record.sentences), problem.outcome) == (sentences, "failed")


def with_empty_fill(_, content):
    return content.replace(b"</fills>", b"<fill/></fills>")


@pytest.mark.parametrize("change", [as_strict, with_empty_fill])
def test_a_strict_workbook_or_one_with_an_empty_fill_is_read(read, change):
    file = repacked(workbook(News=[["id", "text"], ["a", "Owls hunt."]]), change)
    assert read("a.xlsx", file) == [Record("Owls hunt.", id="a", row=2)]
