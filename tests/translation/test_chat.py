import json
import os
import pickle
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from graphsum.model.errors import TranslationError
from graphsum.translation import endpoint, make_translator

CHINESE = {f"Gate {n} is open.": f"{n}号门开着。" for n in range(4)}
SENTENCES, TRANSLATIONS = list(CHINESE), list(CHINESE.values())
EITHER_WAY = CHINESE | dict(zip(TRANSLATIONS, SENTENCES, strict=True))
KEY = "sk-test/1234"


def completion(content, finish_reason="stop"):
    return (
        200,
        json.dumps({"choices": [{"message": {"content": content}, "finish_reason": finish_reason}]}),
        {},
    )


def error(status, message, code=None):
    return status, json.dumps({"error": {"message": message, "code": code}}), {}


def numbered(sentences):
    return "\n".join(f"[{n}] {EITHER_WAY.get(sentence, sentence)}" for n, sentence in enumerate(sentences, 1))


class Handler(BaseHTTPRequestHandler):
    """Plays the server's queued faults, then translates."""

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        sentences = [line.split("] ", 1)[1] for line in body["messages"][-1]["content"].splitlines()]
        self.server.seen.append({"path": self.path, "key": self.headers["Authorization"], "body": body})
        self.server.batches.append(sentences)
        answer = self.server.faults.pop(0) if self.server.faults else self.server.rule(body)
        answer = answer or completion(numbered(sentences))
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
        server.rule = lambda body: None
        endpoint._habits.cache_clear()
        server.url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setattr(endpoint, "sleep", server.waits.append)
        monkeypatch.setenv("GRAPHSUM_API_KEY", KEY)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def translate(server, *faults, sentences=SENTENCES, **options):
    server.faults += faults
    return make_translator("m", endpoint=server.url, **options).translate(sentences)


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
    translator = make_translator("m", endpoint=server.url + path)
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
        [completion(numbered(SENTENCES), "model_length")],
        [completion(numbered(SENTENCES), "aborted")],
        [completion(numbered(SENTENCES), "insufficient_system_resource")],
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
    server.rule = lambda body: "max_tokens" in body and error(400, "Unsupported parameter: 'max_tokens'")
    translator = make_translator("m", endpoint=server.url)
    for sentence, translation in CHINESE.items():
        assert pickle.loads(pickle.dumps(translator)).translate([sentence]) == [translation]
    assert [set(seen["body"]) for seen in server.seen[1:]] == [{"model", "messages"}] * 4


@pytest.mark.parametrize(
    "refusal",
    [
        error(400, "Content Exists Risk", "invalid_request_error"),
        error(400, "Your prompt was flagged as potentially violating our usage policy.", "invalid_prompt"),
        error(403, 'm requires moderation on OpenAI. Your input was flagged for "violence".', 403),
        error(200, 'Your input was flagged for "violence".', 403),
        error(400, "A wording that nobody has met.", "1301"),
        completion(None, "content_filter"),
    ],
)
def test_a_content_filter_costs_only_the_sentence_that_it_refuses(server, refusal):
    server.rule = lambda body: SENTENCES[1] in body["messages"][-1]["content"] and refusal
    assert translate(server) == [TRANSLATIONS[0], None, *TRANSLATIONS[2:]]
    assert server.seen[-1]["body"]["temperature"] == 0


@pytest.mark.parametrize("reason", ["stop", "STOP", "eos", "eos_token", "end_turn", "", None])
def test_a_reply_that_ended_by_itself_is_whole(server, reason):
    assert translate(server, completion(numbered(SENTENCES), reason)) == TRANSLATIONS
    assert len(server.seen) == 1


def test_a_reply_in_parts_is_read_without_its_thoughts(server):
    thought = {"type": "thinking", "thinking": [{"type": "text", "text": "[1] 草稿"}]}
    reply = numbered(SENTENCES)
    parts = [thought, {"type": "text", "text": reply[:8]}, {"type": "text", "text": reply[8:]}]
    assert translate(server, completion(parts)) == TRANSLATIONS
    assert len(server.seen) == 1


@pytest.mark.parametrize("content", [None, "", "<think>Let me see"])
def test_a_model_that_thinks_its_allowance_away_gets_a_larger_one_and_keeps_it(server, content):
    server.rule = lambda body: body["max_tokens"] < 20_000 and completion(content, "length")
    assert translate(server, batch_size=2) == TRANSLATIONS
    assert server.batches == [SENTENCES[:2]] * 3 + [SENTENCES[2:]]


def test_a_model_that_never_stops_thinking_is_not_asked_for_ever(server):
    server.rule = lambda body: completion("", "length")
    assert translate(server, sentences=SENTENCES[:1]) == [None]
    assert len(server.seen) == 3


def test_an_error_inside_a_success_is_retried_like_any_other(server):
    in_choice = (200, json.dumps({"choices": [{"error": {"code": 502, "message": "Provider down"}}]}), {})
    assert translate(server, error(200, "Rate limit exceeded", 429), in_choice) == TRANSLATIONS
    assert server.waits == [1, 2]


class SocksHandler(Handler):
    """Agrees to a SOCKS5 connection, then plays the far end itself."""

    def handle(self):
        self.rfile.read(3)
        self.wfile.write(b"\x05\x00")
        self.rfile.read(self.rfile.read(5)[-1] + 2)
        self.wfile.write(b"\x05\x00\x00\x01" + bytes(6))
        super().handle()


@pytest.fixture
def behind_proxy(server, monkeypatch):
    def translate_through(proxy):
        for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
            monkeypatch.delenv(name)
        monkeypatch.setenv("ALL_PROXY", proxy)
        return make_translator("m", endpoint="http://models.invalid").translate(SENTENCES)

    yield translate_through
    endpoint._client.cache_clear()


def test_a_socks_proxy_in_the_environment_is_used(server, behind_proxy):
    server.RequestHandlerClass = SocksHandler
    assert behind_proxy(f"socks5://127.0.0.1:{server.server_port}") == TRANSLATIONS


def test_a_proxy_of_an_unknown_kind_is_reported_without_its_login(server, behind_proxy):
    with pytest.raises(TranslationError, match="ALL_PROXY") as raised:
        behind_proxy(f"socks4://me:secret@127.0.0.1:{server.server_port}")
    assert "secret" not in str(raised.value)


@pytest.mark.parametrize(
    ("fault", "requests", "message"),
    [
        ((401, f"bad key {KEY[:9]}***", {}), 1, "HTTP 401.*GRAPHSUM_API_KEY"),
        ((404, f"no model\n\x1b[31m for {KEY}", {}), 1, "HTTP 404.*no model.*--translator"),
        ((400, "unknown model", {}), 3, "unknown model"),
        ((500, KEY.replace("/", "\\/"), {}), 6, "answers HTTP 500.*try again later"),
        ((429, "", {"Retry-After": "Fri, 01 Jan 2100 00:00:00 GMT"}), 1, "asks for a wait"),
        (error(429, "You exceeded your current quota.", "insufficient_quota"), 1, "no credit left"),
        (error(402, "Insufficient Balance"), 1, "no credit left"),
        (error(403, "Country, region, or territory not supported"), 1, "refused access"),
        (error(200, "No auth credentials found", 401), 1, "refused access"),
        (error(200, "Unexpected endpoint or method."), 3, "Unexpected endpoint"),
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
            make_translator("m", endpoint=f"http://127.0.0.1:{closed.getsockname()[1]}").translate(SENTENCES)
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
