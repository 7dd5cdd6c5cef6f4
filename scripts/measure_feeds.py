"""Times `ingest` on mock feeds served from loopback, repeats it, and kills it midway.

python scripts/measure_feeds.py [--feeds 200] [--items 50] [--delay 0.2] [--sites 20]
"""

import argparse
import os
import random
import sqlite3
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import psutil
from timing import timed

from graphsum import Store

WORDS = """council harbour bridge ferry minister budget storm school court union village river market police
    hospital railway farmers election museum factory vote inquiry strike plan price report repair""".split()
VERBS = "approved closed opened delayed praised questioned funded inspected".split()


def feed(number, items):
    chance = random.Random(number)

    def sentence():
        a, b, c, d, e, f = chance.sample(WORDS, 6)
        return (
            f"The {a} {b} {chance.choice(VERBS)} the {c} {d} after a {e} {f} in {chance.randrange(99)} towns."
        )

    entries = (
        f"<item><title>{sentence()}</title><link>/news/{number}/{item}</link><guid>{number}-{item}</guid>"
        "<pubDate>Mon, 04 Mar 2024 09:30:00 +0800</pubDate>"
        f"<description><![CDATA[<p>{sentence()} {sentence()}</p><p>{sentence()}</p>]]></description></item>"
        for item in range(items)
    )
    return (
        f"<rss version='2.0'><channel><title>Feed {number}</title>{''.join(entries)}</channel></rss>".encode()
    )


class Site(ThreadingHTTPServer):
    request_queue_size = 64

    def handle_error(self, *_):
        """The killed client hangs up."""


@contextmanager
def site(bodies, delay):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            time.sleep(delay)
            is_same = self.headers["If-None-Match"] == '"1"'
            body = b"" if is_same else bodies[int(self.path[1:])]
            self.send_response(304 if is_same else 200)
            self.send_header("ETag", '"1"')
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with Site(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def documents(path):
    """Every version in the store, read without waiting for its writer."""
    with (
        suppress(sqlite3.OperationalError),
        closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as db,
    ):
        return db.execute("SELECT name, title, date, text FROM documents ORDER BY name").fetchall()
    return []


def others_seconds():
    """Processor time that is not this script's. Parsing sets the pace, so a busy machine slows it."""
    machine = psutil.cpu_times()
    return machine.user + machine.system - sum(os.times()[:4])


def kill_midway(command, path, total):
    process = psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL)
    while process.poll() is None and len(documents(path)) < total / 3:
        time.sleep(0.05)
    with suppress(psutil.NoSuchProcess):
        for member in (process, *process.children(recursive=True)):
            member.kill()
    process.wait()


def measure(folder, addresses, total):
    listed = folder / "feeds.opml"
    outlines = "".join(f'<outline xmlUrl="{address}"/>' for address in addresses)
    listed.write_text(f"<opml><body>{outlines}</body></opml>")
    in_turn, at_once, killed = (folder / f"{name}.db" for name in ("in-turn", "at-once", "killed"))

    def ingest(path, *options):
        return [sys.executable, "-m", "graphsum", "ingest", listed, "--db", path, *options]

    slow = timed(ingest(in_turn, "--connections", 1)).seconds
    before = others_seconds()
    fast = timed(ingest(at_once)).seconds
    others = (others_seconds() - before) / fast
    expected = documents(in_turn)
    print(f"one after another: {slow:.1f} s, {len(expected):,} documents")
    print(f"at once: {fast:.1f} s, {len(documents(at_once)):,} documents, {slow / fast:.1f} times as fast")
    print(f"  while other programs used {others:.1f} of {psutil.cpu_count()} cores")
    again = timed(ingest(at_once)).seconds
    print(f"second pass: {again:.1f} s, {len(documents(at_once)) - total} added")
    kill_midway(ingest(killed), killed, total)
    kept = len(documents(killed))
    timed(ingest(killed))
    print(f"killed with {kept:,} stored; the next pass added {len(documents(killed)) - kept:,}")
    is_whole = len(expected) == total and documents(at_once) == documents(killed) == expected
    faults = Store(killed).check()
    print(f"the three stores hold the same documents: {is_whole}; faults after the kill: {len(faults)}")
    return is_whole and not faults and 0 < kept < total


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for name, default in {"feeds": 200, "items": 50, "delay": 0.2, "sites": 20}.items():
        parser.add_argument(f"--{name}", type=type(default), default=default)
    given = parser.parse_args()
    os.environ["no_proxy"] = "*"
    bodies = [feed(number, given.items) for number in range(given.feeds)]
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        sites = [stack.enter_context(site(bodies, given.delay)) for _ in range(given.sites)]
        addresses = [f"{sites[number % given.sites]}/{number}" for number in range(given.feeds)]
        return 0 if measure(folder, addresses, given.feeds * given.items) else 1


if __name__ == "__main__":
    sys.exit(main())
