import docx
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from graphsum.readers import Record
from tests.readers.samples import saved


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
    assert read("a.docx", saved(document)) == [
        Record("Before.\n\nCod\t12\n\nNets were light.\n\nPrices rose.\n\nAfter.", title="Catch")
    ]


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
