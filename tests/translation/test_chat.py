import json
import pickle
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from graphsum.errors import TranslationError
from graphsum.translation import endpoint, make_translator

CHINESE = {f"Gate {n} is open.": f"{n}号门开着。" for n in range(4)}
SENTENCES, TRANSLATIONS = list(CHINESE), list(CHINESE.values())
KEY = "sk-test/1234"


def completion(content, finish_reason="stop"):
    return (
        200,
        json.dumps({"choices": [{"message": {"content": content}, "finish_reason": finish_reason}]}),
        {},
    )


def numbered(sentences):
    return "\n".join(f"[{n}] {CHINESE.get(sentence, sentence)}" for n, sentence in enumerate(sentences, 1))


class Handler(BaseHTTPRequestHandler):
    """Plays the server's queued faults, then translates."""

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        sentences = [line.split("] ", 1)[1] for line in body["messages"][-1]["content"].splitlines()]
        self.server.seen.append({"path": self.path, "key": self.headers["Authorization"], "body": body})
        self.server.batches.append(sentences)
        answer = self.server.faults.pop(0) if self.server.faults else completion(numbered(sentences))
        if answer == "stall":
            self.rfile.read(1)  # Until the client gives up.
        elif answer != "drop":
            self.send_response(answer[0])
            for name, value in answer[2].items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(answer[1].encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.faults, server.seen, server.batches, server.waits = [], [], [], []
        server.url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setattr(endpoint, "sleep", server.waits.append)
        monkeypatch.setenv("GRAPHSUM_API_KEY", KEY)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def translate(server, *faults, sentences=SENTENCES, **options):
    server.faults += faults
    return make_translator("m", server.url, **options).translate(sentences)


def test_distinct_sentences_go_in_batches_and_come_back_in_order(server):
    sentences = [*SENTENCES, "Gate 0\nis open.", "3-1", " "]
    assert translate(server, sentences=sentences, batch_size=3) == [
        *TRANSLATIONS,
        TRANSLATIONS[0],
        "3-1",
        None,
    ]
    assert server.batches == [SENTENCES[:3], SENTENCES[3:]]


@pytest.mark.parametrize("path", ["", "/v1/", "/v1/chat/completions"])
def test_the_key_is_sent_but_not_kept(server, path):
    translator = make_translator("m", server.url + path)
    assert translator.translate(SENTENCES) == TRANSLATIONS
    assert (server.seen[0]["path"], server.seen[0]["key"]) == ("/v1/chat/completions", f"Bearer {KEY}")
    assert KEY.encode() not in pickle.dumps(translator)
    assert pickle.loads(pickle.dumps(translator)).name == "m@127.0.0.1"


def test_passing_faults_are_retried_with_back_off(server, caplog):
    faults = [(503, "", {}), (429, "", {"Retry-After": "7"}), "drop", "stall"]
    assert translate(server, *faults, timeout=0.5) == TRANSLATIONS
    assert server.waits[:4] == [1, 7, 4, 8]
    assert caplog.messages[1] == "the endpoint at 127.0.0.1 answers HTTP 429; trying again in 7 s"


@pytest.mark.parametrize(
    "faults",
    [
        [completion(numbered(SENTENCES[:3]))],
        [completion(numbered(SENTENCES), "length")],
        [completion(None)],
        [(413, "", {})],
        [(400, "exceeds the available context size", {})] * 2,
    ],
)
def test_a_bad_batch_is_asked_again_in_halves(server, faults):
    assert translate(server, *faults) == TRANSLATIONS
    assert server.batches[len(faults) :] == [SENTENCES[:2], SENTENCES[2:]]


def test_a_sentence_that_is_only_ever_echoed_gets_none(server):
    assert translate(server, sentences=["Who knows?", *SENTENCES]) == [None, *TRANSLATIONS]
    assert server.batches[1:] == [["Who knows?"]]


def test_settings_that_a_model_rejects_are_left_out(server):
    assert translate(server, (400, "temperature is not supported", {})) == TRANSLATIONS
    assert set(server.seen[1]["body"]) == {"model", "messages"}


@pytest.mark.parametrize(
    ("fault", "requests", "message"),
    [
        ((401, f"bad key {KEY[:9]}***", {}), 1, "HTTP 401.*GRAPHSUM_API_KEY"),
        ((404, f"no model\n\x1b[31m for {KEY}", {}), 1, "HTTP 404.*no model.*--translator"),
        ((400, "unknown model", {}), 2, "unknown model"),
        ((500, KEY.replace("/", "\\/"), {}), 6, "answers HTTP 500.*try again later"),
        ((429, "", {"Retry-After": "Fri, 01 Jan 2100 00:00:00 GMT"}), 1, "asks for a wait"),
        ((307, "", {"Location": "/elsewhere"}), 1, "final address"),
        ((200, "<html>Welcome</html>", {}), 1, "no chat completion"),
    ],
)
def test_a_lasting_fault_is_one_line_without_the_key(server, fault, requests, message):
    with pytest.raises(TranslationError, match=message) as raised:
        translate(server, *[fault] * 9)
    assert len(server.seen) == requests
    assert str(raised.value).isprintable()
    assert "sk-test" not in str(raised.value)


def test_an_unreachable_server_is_reported_after_the_retries(server):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(TranslationError, match="cannot be reached"):
            make_translator("m", f"http://127.0.0.1:{closed.getsockname()[1]}").translate(SENTENCES)
    assert server.waits == [1, 2, 4, 8, 16]


def test_a_malformed_key_is_neither_sent_nor_shown(server, monkeypatch):
    monkeypatch.setenv("GRAPHSUM_API_KEY", "sk-one\ntwo")
    with pytest.raises(TranslationError, match=r"^GRAPHSUM_API_KEY holds") as raised:
        translate(server)
    assert not server.seen
    assert "sk-one" not in str(raised.value)


def test_an_address_alone_is_its_own_translation(server):
    addresses = ["[https://example.org/a?b=c.", "www.example.org", "desk@example.org, @desk"]
    assert translate(server, sentences=[*addresses, "See www.example.org."]) == [*addresses, None]
    assert server.batches == [["See www.example.org."]]
