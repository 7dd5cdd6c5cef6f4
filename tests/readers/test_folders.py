import os

import pytest

from graphsum import InputError
from graphsum.readers.files import find_files
from tests.readers.samples import read_all


def create(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("Owls hunt.")


def found(folder, *paths, exclude=()):
    return [
        (str(path.relative_to(folder)), problem and problem.outcome)
        for path, problem in find_files(paths or [folder], exclude)
    ]


def test_folders_are_walked_in_order_and_each_file_comes_once(tmp_path):
    create(tmp_path, "b.txt", "a/z.txt", "c/d/e.txt")
    (tmp_path / "0-link.txt").symlink_to("b.txt")
    expected = [("a/z.txt", None), ("b.txt", None), ("c/d/e.txt", None)]
    assert found(tmp_path, tmp_path, tmp_path / "b.txt", tmp_path / "c/../a") == expected


def test_hidden_files_lock_files_and_the_store_are_passed_over(tmp_path):
    create(tmp_path, "a.txt", ".b.txt", ".git/c.txt", "~$d.docx", "Thumbs.db", "store", "store-wal")
    assert found(tmp_path, exclude=[tmp_path / "store", tmp_path / "store-wal"]) == [("a.txt", None)]
    assert found(tmp_path, tmp_path / ".b.txt") == [(".b.txt", None)]


def test_link_loops_are_passed_over_and_other_links_are_followed(tmp_path):
    create(tmp_path, "in/a.txt", "outside.txt", "elsewhere/b.txt")
    (tmp_path / "in/up").symlink_to("..")
    (tmp_path / "in/self").symlink_to("self")
    (tmp_path / "in/more").symlink_to("../elsewhere")
    assert found(tmp_path, tmp_path / "in") == [("in/a.txt", None), ("in/more/b.txt", None)]


def test_what_cannot_be_read_comes_with_a_problem(tmp_path):
    (tmp_path / "broken.txt").symlink_to("gone.txt")
    os.mkfifo(tmp_path / "pipe")
    expected = [("pipe", "skipped"), ("broken.txt", "failed"), ("missing", "failed")]
    assert found(tmp_path, tmp_path, tmp_path / "missing") == expected


@pytest.mark.skipif(os.geteuid() == 0, reason="root reads everything")
def test_an_unreadable_folder_does_not_stop_the_rest(tmp_path):
    create(tmp_path, "z.txt")
    (tmp_path / "locked").mkdir(mode=0)
    assert found(tmp_path) == [("locked", "failed"), ("z.txt", None)]


def test_a_name_that_is_not_utf8_is_found_and_read(tmp_path):
    try:
        create(tmp_path, os.fsdecode("港口.txt".encode("gbk")))
    except OSError:
        pytest.skip("this file system takes only UTF-8 names")
    [(path, problem)] = find_files([tmp_path], [])
    assert (problem, read_all(path)[0].text) == (None, "Owls hunt.")


def test_a_name_may_start_with_a_tilde(store, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "~draft.txt").write_text("Owls hunt.")
    assert store.ingest("~draft.txt").added == 1


@pytest.mark.parametrize(("path", "cause"), [("", "a path is empty"), ("-", "standard input is closed")])
def test_an_empty_path_or_a_closed_pipe_is_refused(store, tmp_path, monkeypatch, path, cause):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdin", None)
    with pytest.raises(InputError, match=cause):
        store.ingest(path)
