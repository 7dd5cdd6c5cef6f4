import os
import subprocess
import sys

from tests.support import EXAMPLES, ROOT


def test_the_wheel_runs_outside_the_checkout(tmp_path):
    install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-build-isolation"]
    subprocess.run([*install, "--target", tmp_path / "site", ROOT], check=True, capture_output=True)
    script = f"""
import graphsum, graphsum.store.migration
store = graphsum.Store("news.db")
store.ingest({str(EXAMPLES)!r})
store.rank()
store.report("news.html")
print(graphsum.store.migration.MIGRATIONS)
"""
    environment = {**os.environ, "PYTHONPATH": str(tmp_path / "site")}
    done = subprocess.run(
        [sys.executable, "-c", script],
        cwd=tmp_path,
        env=environment,
        capture_output=True,
        text=True,
        check=True,
    )
    assert done.stdout.startswith(str((tmp_path / "site").resolve()))
