import pytest

from graphsum.web.guard import MOST_BODY_BYTES, Access
from tests.support import EXAMPLES


@pytest.mark.parametrize("path", ["/", "/api/stories"])
def test_only_its_own_names_are_answered(client, path):
    assert client.get(path, headers={"Host": f"localhost:{client.base_url.port}"}).status_code == 200
    for host in ("news.example", "localhost.example", "news.example@localhost", "192.0.2.1", "localhost/x"):
        assert client.get(path, headers={"Host": host}).status_code == 400


def test_beyond_loopback_any_address_is_its_own_but_no_strange_name():
    access = Access.of("0.0.0.0", "secret", ["Desk.example"])
    assert access.knows("192.0.2.1:8000") and access.knows("[2001:db8::1]") and access.knows("desk.example")
    assert not access.knows("news.example")


def test_other_sites_may_link_but_not_read(client):
    assert client.get("/api/stories", headers={"Origin": "http://news.example"}).status_code == 403
    assert client.get("/api/stories", headers={"Sec-Fetch-Site": "cross-site"}).status_code == 403
    linked = client.get("/", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"})
    assert linked.status_code == 200
    assert not any(name.startswith("access-control") for name in linked.headers)
    assert (
        client.post(
            "/api/summarize", content='{"texts": ["Cats nap."]}', headers={"Content-Type": "text/plain"}
        ).status_code
        == 400
    )


@pytest.mark.parametrize("path", ["/", "/nothing", "/api/stories"])
def test_every_reply_has_the_policy(client, path):
    policy = client.head(path).headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy


@pytest.mark.parametrize("flags", [("--host", "0.0.0.0"), ("--allow-host", "desk.example")])
def test_any_other_address_needs_a_token(cli, monkeypatch, flags):
    monkeypatch.delenv("GRAPHSUM_TOKEN", raising=False)
    done = cli("serve", *flags)
    assert done.returncode == 2 and "--token" in done.stderr


def test_a_port_in_use_is_one_line(cli, client):
    done = cli("serve", "--port", client.base_url.port)
    assert done.returncode == 1 and "cannot listen" in done.stderr


def test_a_token_is_asked_for_and_slow_work_is_stopped(serving, newsroom):
    with serving(newsroom.path, "--token", "s3cret", "--time-limit", "0.000001") as client:
        assert client.get("/api/openapi.json").status_code == 401
        assert client.get("/api/openapi.json", headers={"Authorization": "Bearer wrong"}).status_code == 401
        assert client.get("/api/openapi.json", headers={"Authorization": "Bearer s3cret"}).status_code == 200
        assert 'type="password"' in client.get("/stories?token=wrong").text
        assert client.get("/stories?lang=zh&token=s3cret").headers["Location"] == "/stories?lang=zh"
        for reply in (
            client.get("/api/timeline"),
            client.post("/api/summarize", json={"texts": ["Cats nap."]}),
        ):
            assert reply.status_code == 503 and "took more than" in reply.json()["error"]


@pytest.mark.parametrize(
    "name", ["endpoint", "scheduler", "translator", "glossary", "user_dict", "jobs", "output"]
)
def test_no_request_names_a_file_or_a_server(client, name):
    refusal = {"error": f"there is no option named {name!r}"}
    assert client.post("/api/summarize", json={"texts": ["Cats nap."], name: "x"}).json() == refusal
    for route in ("ask?q=ferry", "search?q=ferry", "timeline?query=ferry"):
        assert client.get(f"/api/{route}&{name}=x").json() == refusal


def test_a_path_or_an_address_is_only_text(client):
    texts = [str(EXAMPLES / "tea-frost.jsonl"), f"{client.base_url}/stories"]
    summaries = client.post("/api/summarize", json={"texts": texts}).json()["items"]
    assert [summary["text"] for summary in summaries] == texts


def test_large_requests_are_refused(client):
    assert client.post("/api/summarize", json={"texts": ["a" * MOST_BODY_BYTES]}).status_code == 413
    assert client.post("/api/summarize", content=iter([b"{}"])).status_code == 411
    assert client.post("/api/summarize", json={"texts": ["a"] * 501}).status_code == 400
    assert client.get("/api/search", params={"q": "a" * 20_000}).status_code == 414
