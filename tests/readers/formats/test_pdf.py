import pytest

from graphsum.readers.records import Problem
from tests.readers.samples import ENGLISH, PICTURE, body_of, page_of, parts_of, pdf, printed, roles_of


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
    assert roles_of(record) == [
        ("body", "Owls hunt."),
        ("body", "The ferry left the quay at dawn and it was full of people going to the market."),
        *(("furniture", head) for head in ("Birds 12", "Boats 13", "Towns 14")),
    ]


def test_ligatures_radicals_and_spaced_chinese_become_ordinary_text(read):
    [record] = read("a.pdf", pdf([page_of(["\u2f24 桥 通 车。", "The \ufb01rst bus crossed."])]))
    assert record.text == "大桥通车。\n\nThe first bus crossed."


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


PROSE = page_of("\n\n".join(ENGLISH.wrapped).split("\n"), top=640)


@pytest.mark.parametrize(
    ("above", "below", "joined"),
    [
        ("out-of-", "date", "out-of-date"),
        ("mother-", "in-law", "mother-in-law"),
        ("small-", "scale", "small-scale"),
        ("decision-", "making", "decision-making"),
        ("frame-", "work", "framework"),
        ("token-", "isation", "tokenisation"),
        ("weather-inde-", "pendent", "weather-independent"),
        ("short-", "and long-term", "short- and long-term"),
    ],
)
def test_a_compound_keeps_its_hyphen_at_a_line_end(read, above, below, joined):
    [record] = read("a.pdf", pdf([page_of([f"They spoke of the {above}", f"{below} plan."])]))
    assert record.text == f"They spoke of the {joined} plan."


def test_raised_figures_and_note_marks_stay_apart(read):
    commands, left = "", 40
    for index, text in enumerate(["It has 10", "9", " cells at £75", "2", " each.", "3", " Owls hunt."]):
        size, height = (7, 704) if index % 2 else (10, 700)
        commands += printed(text, height, size, left)
        left += 0.6 * size * len(text)
    assert body_of(read("a.pdf", pdf([commands]))[0]) == ["It has 10⁹ cells at £75[2] each.³", "Owls hunt."]


def test_a_sentence_goes_on_over_a_column_a_footnote_and_a_caption(read):
    first = page_of(["The ferry was built in the yard", "of a firm that belongs to the Old"], top=130)
    first += printed("1 The yard closed last year.", 80, 8)
    second = printed("Figure 2: The ferry at its launch.", 760, left=320)
    second += page_of(["Quay Trust, which has four more", "boats. It sails every day."], top=720, left=320)
    assert roles_of(read("a.pdf", pdf([first + second]))[0]) == [
        (
            "body",
            "The ferry was built in the yard of a firm that belongs to the Old Quay Trust, "
            "which has four more boats.",
        ),
        ("body", "It sails every day."),
        ("footnote", "1 The yard closed last year."),
        ("caption", "Figure 2: The ferry at its launch."),
    ]


@pytest.mark.parametrize(
    "furniture",
    [
        f"BT /F 22 Tf 0 1 -1 0 25 300 Tm <{'Received 4 May'.encode('utf-16-be').hex()}> Tj ET\n",
        printed("Journal of Island Transport", 790, 20),
        printed("Proceedings of the Ninth Ferry Meeting", 790, 16),
        printed("Sea Letters", 790, 24) + printed("Volume 12, number 3", 770),
        printed("RESEARCH ARTICLE", 790, 18),
    ],
    ids=["stamp", "journal", "venue", "masthead", "kind"],
)
def test_furniture_is_not_the_title(read, furniture):
    [record] = read("a.pdf", pdf([furniture + printed(ENGLISH.title, 700, 15) + PROSE]))
    assert (record.title, body_of(record)) == (ENGLISH.title, ENGLISH.sentences)


def test_the_parts_of_a_paper_are_known(read):
    first = printed("Ferries", 790, 16) + printed("Ana Ruiz, Quillhaven College", 750)
    first += printed("Abstract", 680, 12) + PROSE
    rules = "".join(f"{left} 690 0.5 50 re f\n" for left in (35, 200, 500))
    second = (
        printed("2 Results", 780, 12)
        + rules
        + printed("Spring was calm.", 720)
        + printed("Few came.", 700, left=210)
    )
    second += printed("References", 600, 12) + printed("Ruiz, A. 2020. Ramps.", 570)
    parts = dict.fromkeys(
        (part.role, part.section) for _, part in parts_of(read("a.pdf", pdf([first, second]))[0])
    )
    assert list(parts) == [
        ("byline", None),
        ("heading", "Abstract"),
        ("body", "Abstract"),
        ("heading", "2 Results"),
        ("table", "2 Results"),
        ("heading", "References"),
        ("reference", "References"),
    ]
