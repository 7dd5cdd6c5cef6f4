import subprocess
import sys

import pytest

from graphsum import Store
from graphsum.model.errors import OptionError, TranslationError
from graphsum.translation import make_translator

URL = "http://127.0.0.1/v1"  # Never contacted.


def test_a_translator_is_named_by_its_model_folder_or_host(tmp_path):
    assert make_translator(None).name == "Helsinki-NLP/opus-mt-en-zh"
    assert make_translator(f"{tmp_path}/").name == tmp_path.name
    remote = make_translator("qwen:7b", endpoint=f"{URL}?token=secret")
    assert remote.name == "qwen:7b@127.0.0.1"
    assert "secret" not in repr(remote)


@pytest.mark.parametrize(
    ("model", "url", "options", "message"),
    [
        (None, URL, {}, "needs `translator`"),
        ("supplied", None, {}, "supplied"),
        ("", None, {}, "empty"),
        ("m", "localhost:11434", {}, "http or https"),
        ("m", "http://me:secret@127.0.0.1/v1", {}, "GRAPHSUM_API_KEY"),
        ("m", None, {"batch_size": 0}, "batch_size"),
        ("m", URL, {"timeout": float("nan")}, "timeout"),
        ("m", None, {"timeout": 5}, "only with `endpoint`"),
        ("m", URL, {"prefix": "x"}, "prefix"),
    ],
)
def test_unusable_options_are_refused(model, url, options, message):
    with pytest.raises(OptionError, match=message) as raised:
        Store(":memory:").translate(translator=model, endpoint=url, **options)
    assert "secret" not in str(raised.value)


def test_a_missing_extra_names_the_install_command(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(TranslationError, match=r'pip install "\.\[translate\]"'):
        make_translator(str(tmp_path)).translate(["Hello."])


def test_making_a_local_translator_imports_nothing_heavy():
    code = "import sys, graphsum.translation as t; t.make_translator(None); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"torch", "transformers", "httpx", "numpy"} & set(modules)
