import gzip
import json

import pytest

from graphsum.evaluation.references import read_references
from graphsum.model.errors import InputError


def lines(*rows):
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def perdoc(docref, text, docset="d05"):
    return f'<SUM\nDOCSET="{docset}"\nTYPE="PERDOC"\nSIZE="100"\nDOCREF="{docref}">\n\n{text}</SUM>\n\n'


def multi(size, text):
    return f'<SUM\nDOCSET="d05"\nTYPE="MULTI"\nSIZE="{size}"\nDOCREF="A-1\nA-2">\n{text}</SUM>\n'


@pytest.fixture
def write(tmp_path):
    def write(content, name="refs.jsonl"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def read(write):
    return lambda *arguments: read_references([write(*arguments)])


def test_a_string_is_split_and_a_list_of_sentences_is_taken_as_it_is(read):
    found = read(lines({"id": "a", "references": ["Owls hunt. Steel rusts.", ["One. Two.", "Three."]]}))
    assert found.for_document("a", "en") == [["Owls hunt.", "Steel rusts."], ["One. Two.", "Three."]]


def test_a_lone_string_is_one_reference_and_an_id_may_be_a_number(read):
    assert read(lines({"id": 0, "references": "Owls hunt."})).for_document("0", "en") == [["Owls hunt."]]


def test_languages_are_kept_apart(read):
    found = read(lines({"topic": "t", "references": ["It opened."], "references_zh": ["通车了。很快。"]}))
    assert found.for_topic("t", "en") == [["It opened."]]
    assert found.for_topic("t", "zh") == [["通车了。", "很快。"]]


def test_chinese_text_under_references_is_chinese(read):
    found = read(lines({"id": "a", "references": ["大桥今天通车。"]}))
    assert (found.for_document("a", "zh"), found.for_document("a", "en")) == ([["大桥今天通车。"]], [])


def test_a_row_with_an_id_and_a_topic_is_for_the_id(read):
    found = read(lines({"id": "a", "topic": "t", "text": "Long.", "references": ["Short."]}))
    assert (found.for_document("a", "en"), found.for_topic("t", "en")) == ([["Short."]], [])


def test_rows_without_references_and_blank_references_are_passed_over(read):
    rows = [{"text": "No id."}, {"id": "a", "references": None}, {"id": "b", "references": [" ", [], "Yes."]}]
    found = read(lines(*rows))
    assert (found.for_document("a", "en"), found.for_document("b", "en")) == ([], [["Yes."]])


def test_files_add_up_in_any_order_and_a_copy_counts_once(write):
    texts = {"1.jsonl": "First.", "2.jsonl": "Second.", "3.jsonl": "First."}
    paths = [write(lines({"id": "a", "references": [text]}), name) for name, text in texts.items()]
    for order in (paths, paths[::-1]):
        assert read_references(order).for_document("a", "en") == [["First."], ["Second."]]


@pytest.mark.parametrize(
    ("name", "save"),
    [
        ("r.jsonl.gz", lambda text: gzip.compress(text.encode())),
        ("r.jsonl", lambda text: text.encode("utf-8-sig")),
        ("r.jsonl", lambda text: text.encode("utf-16")),
        ("r.jsonl", lambda text: text.replace("\n", "\n\ufeff")),
        ("r.jsonl", lambda text: "\r\n" + text.replace("\n", "\r\n \r\n")),
    ],
)
def test_the_way_a_file_is_saved_changes_nothing(read, name, save):
    text = lines({"id": "a", "references": [["Café\u2028open."]]}, {"id": "b", "references_zh": "大桥通车。"})
    found = read(save(text), name)
    assert found.for_document("a", "en") == [["Café\u2028open."]]
    assert found.for_document("b", "zh") == [["大桥通车。"]]


@pytest.mark.parametrize(
    "row",
    [
        '{"id": "b", "references": ["cut',
        '["b"]',
        '{"references": ["Whose?"]}',
        '{"id": ["b"], "references": ["Text."]}',
        '{"id": "b", "references": [3]}',
        '{"id": "b", "references_zh": {"text": "大桥"}}',
    ],
)
def test_a_bad_row_is_named_by_file_and_line(read, row):
    with pytest.raises(InputError, match=r"refs\.jsonl, line 3: "):
        read(lines({"id": "a", "references": ["Fine."]}) + "\n" + row)


@pytest.mark.parametrize(
    "abstract",
    [
        '<SUM TYPE="PERDOC" DOCREF="A-2">Never closed.',
        '<SUM TYPE="PERDOC">Whose?</SUM>',
        '<SUM DOCREF="A-2">Of what kind?</SUM>',
        '<SUM TYPE="MULTI" DOCSET="d05" SIZE="long">Text.</SUM>',
    ],
)
def test_a_bad_abstract_is_named_by_file_and_line(read, abstract):
    with pytest.raises(InputError, match="perdocs, line 9: "):
        read(perdoc("A-1", "Fine.") + abstract + perdoc("A-3", "Fine too."), "perdocs")


def test_unreadable_files_are_named(write, tmp_path):
    cut = gzip.compress(lines({"id": "a", "references": "Text."}).encode())[:-4]
    for path in (tmp_path / "absent.jsonl", write(cut, "cut.gz"), write(bytes(range(256)), "image.png")):
        with pytest.raises(InputError, match=path.name):
            read_references([path])


def test_a_file_may_hold_no_references_at_all(read):
    assert not read(lines({"id": "a", "summary": "Under another field."}))


def test_a_folder_gives_its_abstracts_and_not_its_articles(write, tmp_path):
    write(perdoc("A-1", "Owls hunt\nmice &amp; voles. Steel rusts."), "d05a/d05aa/perdocs")
    write(perdoc("A-1", "Owls eat."), "d05a/d05ab/perdocs")
    write("<DOC><DOCNO>A-1</DOCNO><SUMMARY>Not this.</SUMMARY></DOC>", "d05a/docs/A-1")
    write(bytes(range(256)), "d05a/picture.png")
    found = read_references([tmp_path]).for_document("A-1", "en")
    assert found == [["Owls hunt mice & voles.", "Steel rusts."], ["Owls eat."]]


@pytest.mark.parametrize("name", ["A-1", "d05a/A-1", "duc/d05a/docs/A-1", "duc\\d05a\\A-1"])
def test_a_path_finds_the_abstract_of_its_article(read, name):
    found = read(perdoc("A-1", "Right.") + perdoc("AA-1", "Wrong."), "perdocs")
    assert found.for_document(name, "en") == [["Right."]]


def test_an_exact_name_comes_before_a_convention(write):
    rows = lines({"id": "d05a/A-1", "references": "Exact."}, {"topic": "d05a", "references": "Exact."})
    found = read_references([write(rows), write(perdoc("A-1", "Near.") + multi(100, "Near."), "abstracts")])
    assert found.for_document("d05a/A-1", "en") == found.for_topic("d05a", "en") == [["Exact."]]


def test_chinese_rows_do_not_hide_the_english_abstracts(write):
    rows = write(lines({"topic": "d05a", "references_zh": "大桥通车。"}))
    found = read_references([rows, write(multi(100, "It opened."), "100")])
    assert found.for_topic("d05a", "en") == [["It opened."]]


def test_an_article_in_two_sets_is_told_by_its_folder_or_not_at_all(read):
    found = read(perdoc("A-1", "Five.") + perdoc("A-1", "Six.", docset="d06"), "perdocs")
    assert found.for_document("d06b/A-1", "en") == [["Six."]]
    assert found.for_document("news/A-1", "en") == []


def test_only_duc_names_are_matched_loosely(read):
    found = read(lines(*({"id": name, "references": "Text."} for name in ("1", "x/2", "d05a/A-1"))))
    assert found.for_document("y/1", "en") == found.for_document("2", "en") == []
    assert found.for_document("A-1", "en") == [["Text."]]


def test_a_topic_finds_its_document_set(read):
    found = read(multi(100, "Set five."), "100")
    assert found.for_topic("d05a", "en") == found.for_topic("duc/d05a", "en") == [["Set five."]]
    assert found.for_topic("d050", "en") == found.for_topic("d05 notes", "en") == []


def test_a_topic_that_could_be_either_of_two_finds_neither(read):
    found = read(lines({"topic": "d05a", "references": "A."}, {"topic": "d05b", "references": "B."}))
    assert found.for_topic("d05", "en") == found.for_topic("d05c", "en") == []


@pytest.mark.parametrize(("size", "expected"), [(None, 100), (10, 50), (150, 100), (160, 200), (999, 200)])
def test_the_abstracts_nearest_in_size_are_used(read, size, expected):
    found = read("".join(multi(words, f"About {words} words.") for words in (200, 50, 100)), "abstracts")
    assert found.for_topic("d05a", "en", size) == [[f"About {expected} words."]]


def test_ducs_own_files_agree_with_their_json_lines_copy(data):
    original = read_references([data / "trec"])
    copy = read_references([data / "duc2001.jsonl", data / "duc2001-topics.jsonl"])
    (abstract,) = original.for_document("d05a/AP900322-0200", "en")
    assert abstract in copy.for_document("d05a/AP900322-0200", "en")
    (abstract,) = original.for_topic("d05a", "en")
    assert abstract in copy.for_topic("d05a", "en")
