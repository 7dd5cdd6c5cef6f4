import html
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphsum.readers.files import read_stream
from graphsum.readers.options import ReadOptions
from graphsum.readers.records import Problem, Record
from tests.readers.samples import read_all


def parsed(markup):
    return list(read_stream(io.BytesIO(markup.encode()), ReadOptions(input_format="sgml", encoding="utf-8")))


def test_each_doc_of_a_file_is_a_record(read):
    content = (
        "<DOC>\n<DOCNO> AP900322-0001 </DOCNO>\n<HEAD>Night</HEAD><BYLINE>By A. Vale</BYLINE>\n"
        "<TEXT>\n   Owls hunt in the\ndark.\n"
        "   So do R&D staff &amp; bats, if a <b and c> d.\n</TEXT>\n</DOC>\n"
        '<doc id="x2"><DATE>01/07/91</DATE><LP>Lead.</LP><text><P>One</P><P>Two</P></text></doc>'
    )
    text = "Owls hunt in the dark.\n\nSo do R&D staff & bats, if a <b and c> d."
    assert read("ap900322", content) == read("ap.txt", content)
    assert read("ap900322", content) == [
        Record(text, id="AP900322-0001", title="Night", date="1990-03-22", row=1),
        Record("Lead.\n\nOne\n\nTwo", id="x2", date="1991-01-07", row=10),
    ]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("SJMN91-1", "Owls hunt.;    Bats fly."),
        ("FBIS3-1", "Language: <F P=105>English</F>\n[Text] Owls hunt.\n\nBats fly."),
    ],
)
def test_the_marks_of_single_sources_are_removed(name, text):
    assert parsed(f"<DOC><DOCNO>{name}</DOCNO><TEXT>{text}</TEXT></DOC>")[0].text == "Owls hunt.\n\nBats fly."


def test_a_broken_doc_costs_only_itself():
    assert parsed("<DOC><TEXT>Owls\n<DOC><TEXT>Bats fly.</TEXT>\n<DOC><DOCNO>3</DOCNO></DOC>") == [
        Problem("failed", "the <DOC> is cut short", 1),
        Record("Bats fly.", row=2),
        Problem("failed", "the <DOC> has no <TEXT>", 3),
    ]


def test_duc_abstracts_are_not_documents(read):
    [problem] = read("perdocs", '<SUM\nDOCSET="d01"\nSIZE="100">Owls hunt.</SUM>')
    assert problem.outcome == "skipped"
    assert "references" in problem.reason


PIECES = [
    "<DOC>",
    "</DOC>",
    "<TEXT>",
    "</TEXT>",
    "<DOCNO>",
    "</DOCNO>",
    "<HL>",
    "<DATE>",
    "</DATE>",
    "<P>",
    "<",
    ">",
]
PIECES += [
    "<!--",
    "-->",
    "<F P=",
    '"',
    "&amp;",
    "&#0;",
    "&#xd800;",
    "&#999999999;",
    "\n",
    "  ",
    "991332",
    "港",
    "a",
]


@given(st.lists(st.sampled_from(PIECES), max_size=40))
def test_any_tag_soup_gives_one_outcome_for_each_doc(pieces):
    items = parsed("<DOC>" + "".join(pieces))
    assert len(items) == 1 + pieces.count("<DOC>")
    assert all(item.row for item in items)


@given(
    st.lists(
        st.lists(st.text("ab港<>&;/\"'.-\n ", max_size=30), min_size=1, max_size=4), min_size=1, max_size=4
    )
)
def test_no_character_of_a_text_is_lost(docs):
    bodies = ("".join(f"<P>{html.escape(paragraph)}</P>" for paragraph in doc) for doc in docs)
    items = parsed("".join(f"<DOC><TEXT>{body}</TEXT></DOC>" for body in bodies))
    assert ["".join(getattr(item, "text", "").split()) for item in items] == [
        "".join("".join(doc).split()) for doc in docs
    ]


def test_real_newswire_has_its_number_title_and_date(data):
    items = [item for path in sorted((data / "trec").iterdir()) for item in read_all(path)]
    records = [item for item in items if isinstance(item, Record)]
    assert {record.id: record.date for record in records} == {
        "AP900322-0200": "1990-03-22",
        "FBIS3-41815": "1994-02-25",
        "FT923-5089": "1992-09-03",
        "LA042290-0104": "1990-04-22",
        "SJMN91-06129119": "1991-05-08",
        "WSJ910107-0139": "1991-01-07",
    }
    assert all(record.title and "<" not in record.text for record in records)
    assert len(items) - len(records) == 2


def test_documents_may_be_written_as_xml(read):
    content = (
        "<?xml version='1.0'?><corpus lang='en'><doc id='x'><title><![CDATA[R&D]]></title>"
        "<text xml:space='preserve'><p class='a b'><![CDATA[Owls <hunt> &amp; sleep.]]></p>"
        "</text></doc></corpus>"
    )
    assert read("a.xml", content) == [Record("Owls <hunt> &amp; sleep.", id="x", title="R&D", row=1)]


def test_a_doc_that_has_lost_its_start_is_reported():
    record, problem = parsed("<DOC><TEXT>Owls hunt.</TEXT></DOC>\n<TEXT>Bats fly.</TEXT></DOC>")
    assert (record.text, problem.outcome, problem.row) == ("Owls hunt.", "failed", 2)
