import signal
import subprocess
import sys

import pytest

from scripts.kill_test import mock_endpoint, scenario


@pytest.mark.parametrize(
    ("name", "signal_number"),
    [
        ("ingest", signal.SIGKILL),
        ("translate", signal.SIGINT),
        ("track", signal.SIGKILL),
        ("brief", signal.SIGKILL),
        ("rank", signal.SIGKILL),
        ("migrate", signal.SIGKILL),
    ],
)
def test_a_killed_command_leaves_a_sound_store_and_can_be_repeated(tmp_path, name, signal_number):
    with mock_endpoint() as endpoint:
        case = scenario(name, tmp_path, 100, endpoint)
        # On a machine that has since become less busy, the command may be over before the signal.
        _, faults = next(filter(None, (case.kill(signal_number, share) for share in (0.6, 0.3, 0.1, 0))))
    assert faults == []


DISGUISED_INTERRUPT = """
import signal
from graphsum import Store, cli

def runs(_):
    try:
        signal.raise_signal(signal.SIGINT)
    except KeyboardInterrupt:
        raise ImportError("no such library") from None

signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job starts with it ignored.
Store.runs = runs
cli.main()
"""


def test_ctrl_c_is_no_traceback_though_a_library_disguises_it(tmp_path):
    command = [sys.executable, "-c", DISGUISED_INTERRUPT, "runs"]
    done = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path, timeout=60)
    assert (done.returncode, done.stderr) == (130, "interrupted\n")
