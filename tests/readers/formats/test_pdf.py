from graphsum.readers import Problem
from tests.readers.samples import PICTURE, page_of, pdf, printed


def test_line_end_hyphens_go_unless_they_belong_to_the_word(read):
    lines = [
        "The harbour board met to discuss the long-term recon-",
        "struction of the quay, which is the work of a well-",
        "known firm of engineers who have offered a long-",
        "term contract to the town and to its old Anglo-",
    ]
    [record] = read("a.pdf", pdf([page_of(lines), page_of(["Danish partner."])]))
    assert record.text == (
        "The harbour board met to discuss the long-term reconstruction of the quay, which is the work of a "
        "well-known firm of engineers who have offered a long-term contract to the town and to its old "
        "Anglo-Danish partner."
    )


def test_running_headers_and_page_numbers_do_not_cut_into_a_sentence(read):
    bodies = [
        ["Owls hunt.", "The ferry left the quay at"],
        ["dawn and it was full of", "people going to the"],
        ["market."],
    ]
    pages = [
        printed(f"{chapter} {number + 11}", 810) + page_of(body) + printed(f"Page {number} of 3", 30)
        for number, (chapter, body) in enumerate(zip(["Birds", "Boats", "Towns"], bodies, strict=True), 1)
    ]
    [record] = read("a.pdf", pdf(pages))
    assert record.text.split("\n") == [
        "Owls hunt.",
        "The ferry left the quay at dawn and it was full of people going to the market.",
    ]


def test_ligatures_radicals_and_spaced_chinese_become_ordinary_text(read):
    [record] = read("a.pdf", pdf([page_of(["\u2f24 桥 通 车。", "The \ufb01rst bus crossed."])]))
    assert record.text == "大桥通车。\nThe first bus crossed."


def test_a_scan_needs_ocr_even_with_a_stamp(read):
    assert read("a.pdf", pdf([PICTURE, PICTURE + "\n" + printed("Scanned 2024", 30)])) == [
        Problem("failed", "it is a scan with no text layer; it needs OCR")
    ]


def test_scanned_pages_among_others_are_named(read):
    record, problem = read("a.pdf", pdf([page_of(["Owls hunt."]), PICTURE]))
    assert record.text == "Owls hunt."
    assert problem.reason.endswith("need OCR: 2")


def test_encrypted_damaged_and_blank_files_say_so(read):
    key = "<" + "ab" * 32 + ">"
    lock = f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -1 /O {key} /U {key} >> /ID [<00> <00>]"
    assert "encrypted" in read("a.pdf", pdf([page_of(["Owls hunt."])], lock))[0].reason
    assert read("a.pdf", b"%PDF-1.4 and no more") == [Problem("failed", "it is damaged, or is not a PDF")]
    assert read("a.pdf", pdf([""])) == [Problem("skipped", "the text is empty")]
