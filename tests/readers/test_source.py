import pytest

from graphsum.model.errors import InputError
from graphsum.readers.source import decode


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Café opens.", "cp1252"),
        ("港口重开。", "gb18030"),
        ("港口重開。", "big5"),
        ("雨停了🙂。", "utf-8-sig"),
        ("雨停了🙂。", "utf-16"),
        ("The ferry left.", "utf-16-le"),
        ("The ferry left.", "utf-16-be"),
        ("Plain words. " * 20_000 + "Café “Luna” opens.", "utf-8"),
    ],
    ids=lambda value: value[:12],
)
def test_the_encoding_is_detected(text, encoding):
    assert decode(text.encode(encoding), None) == text


@pytest.mark.parametrize("text", ["BMW cut jobs.", "MZ Holdings rose.", "ID3 sales grew.", "OTTO hired."])
def test_a_text_that_starts_like_a_file_signature_is_still_text(text):
    assert decode(text.encode(), None) == text


def test_a_named_encoding_is_obeyed():
    assert decode("Привет".encode("cp1251"), "cp1251") == "Привет"
    assert decode("Café".encode("utf-8-sig"), "utf-8") == "Café"
    with pytest.raises(InputError, match=r"not valid utf-8 at byte 3.*--encoding"):
        decode("Café opens".encode("cp1252"), "utf-8")


@pytest.mark.parametrize("start", [b"", b"BM"])
def test_binary_data_is_refused(start):
    with pytest.raises(InputError, match="binary data"):
        decode(start + bytes(range(256)) * 4, None)
