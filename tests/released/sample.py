"""A small newsroom, and how `store.db.gz` and `answers.json.gz` were made from it.

Only release 0.1.0 (commit e90222e) may write those two files. With a checkout of it in RELEASE:

    PYTHONPATH=RELEASE python -P -c "import runpy; runpy.run_path('tests/released/sample.py')['write']()"
"""

import gzip
import json
import runpy
import sqlite3
import tempfile
import threading
from contextlib import closing, contextmanager
from dataclasses import asdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import graphsum

HERE = Path(__file__).parent
CHINESE = {
    "The island ferry sails again on Monday.": "岛上渡轮将于周一再次启航。",
    "Storms had kept the ferry in port for a week.": "风暴曾使渡轮在港口滞留一周。",
    "Island shops ran short of bread.": "岛上商店的面包供应不足。",
    "The port reopened after the storms.": "风暴过后港口重新开放。",
    "A ferry left the port for the island at noon.": "一艘渡轮中午离开港口前往岛上。",
    "The town library will open a new reading room.": "镇图书馆将开设一间新阅览室。",
    "Readers gave the library two thousand books.": "读者向图书馆捐赠了两千本书。",
}
ENGLISH = list(CHINESE)


def record(name, topic, date, **fields):
    return {"id": name, "title": name.title(), "topic": topic, "date": date, **fields}


RECORDS = [
    record(
        "ferry",
        "sea",
        "2024-03-05",
        url="https://example.org/ferry",
        desk="transport",
        sentences=ENGLISH[:3],
        translations=[CHINESE[sentence] for sentence in ENGLISH[:3]],
    ),
    record("port", "sea", "2024-03-06T14:30:00+09:00", text=" ".join(ENGLISH[3:5])),
    record("wire", "sea", "2024-03-07", text=" ".join(ENGLISH[:3])),
    record("library", "books", "2024-04-01", text=" ".join(ENGLISH[5:])),
    record("码头", "harbour", "2024-03-08", text="码头今天开放。渡轮停靠码头。乘客排队上船。"),
    {"id": "blank", "text": " "},
]
REFERENCES = [
    {"id": "ferry", "references": ["The ferry sails after storms."]},
    {"id": "library", "references": ["The library opens a reading room."]},
]


class _Translator(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        lines = [line.split(" ", 1) for line in request["messages"][-1]["content"].splitlines()]
        content = "\n".join(f"{number} {CHINESE[sentence]}" for number, sentence in lines)
        reply = {"choices": [{"message": {"content": content}, "finish_reason": "stop"}]}
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    def log_message(self, *_):
        pass


@contextmanager
def chat_endpoint():
    """The address of a server that translates the sentences above."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Translator) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def fill(store, folder):
    """Every method, both kinds of translation, versions, an update, gaps in the ids, and a user's tables."""
    store.add(RECORDS)
    with chat_endpoint() as endpoint:
        store.translate(translator="model", endpoint=endpoint)
    store.rank(method="collab", clustering="given", sentences=1)
    store.rank(method="lead", words=3)
    references = folder / "references.jsonl"
    references.write_text("\n".join(map(json.dumps, REFERENCES)))
    store.evaluate(references, run=1, against=2)
    for method in ("simfusion", "corank", "baseline-en", "baseline-cn"):
        store.rank(method=method, clustering="one", sentences=2, topic="sea")
    store.rank(to="zh", per="cluster", chars=30, topic=["sea", "books"])
    (folder / "words.txt").write_text("排队上船\n", "utf-8")
    store.rank(method="collab", links="inter", query="storms", ratio=0.5, user_dict=folder / "words.txt")
    store.rank(per="cluster", words=20)
    store.add([record("码头", "harbour", "2024-03-09", text="码头明天关闭。渡轮改停北岸。")])
    store.add([{"id": "undated", "text": "Bakers sent bread to the island. The ferry carried it."}])
    store.rank(update=True)
    store.add([{"id": "gone", "text": "This goes."}])
    store.rank(method="lead")
    store.remove(document="gone")
    with closing(sqlite3.connect(store.path)) as plain:
        plain.executescript("""
            CREATE TABLE my_notes (document_id INTEGER REFERENCES documents (id), note TEXT);
            INSERT INTO my_notes VALUES (1, 'Ask the harbour master.');
            CREATE VIEW my_picks AS
                SELECT run_id, document, text, note FROM ranked_sentences JOIN my_notes USING (document_id)
                WHERE pick IS NOT NULL;
        """)


def write():
    surface = runpy.run_path(HERE / "surface.py")
    with tempfile.TemporaryDirectory() as folder:
        store = graphsum.Store(Path(folder, "store.db"))
        fill(store, Path(folder))
        (HERE / "store.db.gz").write_bytes(gzip.compress(store.path.read_bytes(), mtime=0))
        queries = {view: surface["select"](view) for view in surface["COLUMNS"]}
        queries |= {name: f"SELECT * FROM {name}" for name in ("my_notes", "my_picks")}
        runs = [run.id for run in store.runs()]
        scored = store.sql("SELECT run_id, sentence_id FROM ranked_sentences WHERE position < 2").rows
        answers = {
            "sql": {name: [query, store.sql(query).rows] for name, query in queries.items()},
            "runs": [asdict(run) for run in store.runs()],
            "show": {run: [asdict(summary) for summary in store.show(run=run)] for run in runs},
            "new": [asdict(summary) for summary in store.show(new=True)],
            "explain": [asdict(store.explain(sentence, run=run)) for run, sentence in scored],
            "search": {text: [asdict(hit) for hit in store.search(text)] for text in ("storm", "渡轮")},
        }
    text = json.dumps(answers, ensure_ascii=False)
    (HERE / "answers.json.gz").write_bytes(gzip.compress(text.encode(), mtime=0))
