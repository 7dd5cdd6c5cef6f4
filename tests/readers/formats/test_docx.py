import io
import zipfile

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from graphsum.readers.records import Record
from tests.readers.samples import ENGLISH, as_strict, as_word, body_of, parts_of, repacked, roles_of, saved


def test_tables_are_read_in_their_place(read):
    document = docx.Document()
    document.add_heading("Catch", 1)
    document.add_paragraph("Before.")
    table = document.add_table(2, 2)
    table.cell(0, 0).text, table.cell(0, 1).text = "Cod", "12"
    prose = table.cell(1, 0).merge(table.cell(1, 1))
    prose.text = "Nets were light."
    prose.add_paragraph("Prices rose.")
    document.add_paragraph("After.")
    [record] = read("a.docx", saved(document))
    assert record.title == "Catch"
    assert record.text == "Before.\n\nCod\t12\n\nNets were light.\n\nPrices rose.\n\nAfter."
    assert [role for role, _ in roles_of(record)] == ["body", "table", "body", "body", "body"]


def test_tracked_changes_are_accepted_and_text_boxes_stand_apart(read):
    document = docx.Document()
    paragraph = f"""<w:p {nsdecls("w")}>
        <w:r><w:t xml:space="preserve">Owls </w:t></w:r>
        <w:del><w:r><w:delText>sleep</w:delText></w:r></w:del>
        <w:r><w:pict><w:txbxContent><w:p><w:r><w:t>A box.</w:t></w:r></w:p></w:txbxContent></w:pict></w:r>
        <w:ins><w:hyperlink><w:r><w:t>hunt.</w:t></w:r></w:hyperlink></w:ins>
    </w:p>"""
    document.element.body.insert(0, parse_xml(paragraph))
    assert read("a.docx", saved(document)) == [Record("Owls hunt.\n\nA box.")]


def test_a_file_that_is_no_plain_word_document_says_why(read):
    assert "password" in read("a.docx", b"\xd0\xcf\x11\xe0" + bytes(500))[0].reason
    assert "not a .docx file" in read("a.docx", "Owls hunt.")[0].reason


def test_hidden_text_is_left_out(read):
    document = docx.Document()
    paragraph = document.add_paragraph("Owls ")
    paragraph.add_run("(check this) ").font.hidden = True
    paragraph.add_run("hunt.").font.hidden = False
    assert read("a.docx", saved(document)) == [Record("Owls hunt.")]


def with_paragraph(content):
    document = docx.Document()
    document.element.body.insert(0, parse_xml(f"<w:p {nsdecls('w', 'm')}>{content}</w:p>"))
    return saved(document)


def test_styles_give_roles_and_sections(read):
    document = docx.Document()
    document.add_paragraph("Owls hunt.")
    document.add_heading("Diet", 2)
    document.add_paragraph("Mice eaten by month.", "Caption")
    document.sections[0].footer.paragraphs[0].text = "Owl Trust, not for sale."
    assert [(part.role, part.section) for _, part in parts_of(read("a.docx", saved(document))[0])] == [
        ("body", None),
        ("heading", "Diet"),
        ("caption", "Diet"),
        ("furniture", "Diet"),
    ]


def test_minutes_in_a_table_are_body(read):
    document = docx.Document()
    decision = "The trust agreed to put up forty nest boxes along the river before the spring."
    for cell, text in zip(document.add_table(1, 3).rows[0].cells, ["4", decision, "Ana"], strict=True):
        cell.text = text
    assert roles_of(read("a.docx", saved(document))[0]) == [
        ("table", "4"),
        ("body", decision),
        ("table", "Ana"),
    ]


def test_raised_figures_keep_their_meaning(read):
    document = docx.Document()
    paragraph = document.add_paragraph()
    for index, text in enumerate(
        ["It has 10", "1", "", "2", " cells and cost $40", "3", " on the 4", "th", "."]
    ):
        paragraph.add_run(text).font.superscript = index % 2 == 1
    assert read("a.docx", saved(document)) == [Record("It has 10¹² cells and cost $40[3] on the 4th.")]


def test_a_footnote_is_kept_apart_from_its_sentence(read):
    file = io.BytesIO(
        with_paragraph(
            '<w:r><w:t>Owls hunt.</w:t></w:r><w:r><w:footnoteReference w:id="7"/></w:r>'
            '<w:r><w:t xml:space="preserve"> Bats fly.</w:t></w:r>'
        )
    )
    with zipfile.ZipFile(file, "a") as archive:
        note = '<w:footnote w:id="7"><w:p><w:r><w:t>Mostly at dusk.</w:t></w:r></w:p></w:footnote>'
        archive.writestr("word/footnotes.xml", f"<w:footnotes {nsdecls('w')}>{note}</w:footnotes>")
    assert roles_of(read("a.docx", file.getvalue())[0]) == [
        ("body", "Owls hunt.¹"),
        ("body", "Bats fly."),
        ("footnote", "¹ Mostly at dusk."),
    ]


@pytest.mark.parametrize(
    ("equation", "text"),
    [
        ("{w<9}", "w<9"),
        ("<m:sSup><m:e>{10}</m:e><m:sup>{-3}</m:sup></m:sSup>", "10⁻³"),
        ("<m:f><m:num>{a+1}</m:num><m:den>{2}</m:den></m:f>", "(a+1)/2"),
        ("{f}<m:d><m:e>{x}</m:e></m:d>", "f(x)"),
        ("<m:rad><m:deg/><m:e>{2}</m:e></m:rad>", "√2"),
    ],
)
def test_an_equation_is_part_of_its_sentence(read, equation, text):
    runs = equation.replace("w<", "w&lt;").replace("{", "<m:r><m:t>").replace("}", "</m:t></m:r>")
    file = with_paragraph(f'<w:r><w:t xml:space="preserve">Take </w:t></w:r><m:oMath>{runs}</m:oMath>')
    assert read("a.docx", file) == [Record(f"Take {text}")]


def with_missing_picture(_, content):
    link = b'<Relationship Id="x" Type="image" Target="NULL"/></Relationships>'
    return content.replace(b"</Relationships>", link)


@pytest.mark.parametrize("change", [as_strict, with_missing_picture])
def test_a_strict_file_or_one_with_a_broken_link_is_read(read, change):
    [record] = read("a.docx", repacked(as_word(ENGLISH), change))
    assert (record.title, body_of(record)) == (ENGLISH.title, ENGLISH.sentences)
