"""Threads, signals, the command and the type stubs."""

import _thread
import multiprocessing
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import ways

WAYS = Path(sys.executable).with_name("ways")
ENDLESS = "place 30 queens on 30x30"
NOTHING_SOON = "perm 30 where sum(i in 1..30: it[it[i]]^i) mod 10^40 = 1"


@pytest.mark.parametrize(
    "work",
    [
        lambda session: session.run(ENDLESS),
        lambda session: session.family(ENDLESS).count(),
        lambda session: next(iter(session.family(NOTHING_SOON))),
    ],
)
def test_another_thread_runs_meanwhile_and_ctrl_c_stops_the_work(work):
    session = ways.Session(timeout=60)
    session["n"] = 6
    # The timer's thread can press the key only if the work has released the interpreter lock.
    threading.Timer(0.3, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        work(session)
    assert session.run("n * 7") == 42


def test_threads_may_share_a_session():
    session = ways.Session()
    with ThreadPoolExecutor(4) as pool:
        squares = pool.map(lambda n: session.run("words 2 of n", n=n), range(40))
        assert list(squares) == [n * n for n in range(40)]


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_can_count_after_its_parent_has_used_every_core():
    queens = "place 10 queens on 10x10"
    assert ways.run(queens) == 724
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(ways.run, [queens]).get(60) == 724


def test_python_can_exit_while_an_iterator_is_searching():
    script = f"""
import threading, time, ways
members = iter(ways.family({NOTHING_SOON!r}))
threading.Thread(target=ways.run, args=[{ENDLESS!r}], daemon=True).start()
time.sleep(0.2)
"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert (ran.returncode, ran.stderr) == (0, b"")


@pytest.mark.parametrize("command", [[WAYS], [sys.executable, "-m", "ways"]])
def test_the_wheel_holds_the_command(command):
    def ran(*arguments):
        done = subprocess.run([*command, *arguments], capture_output=True, text=True, timeout=60)
        return done.returncode, done.stdout

    assert ran("-e", "perm 'BANANA'") == (0, "60\n")
    assert ran("--version") == (0, f"ways {ways.__version__}\n")
    assert ran("-e", "1/0") == (1, "")
    assert ran("--no-such-flag") == (2, "")


def test_the_command_dies_of_ctrl_c():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([WAYS, "-e", f"42; {ENDLESS}"], **pipes) as child:
        assert child.stdout.readline() == b"42\n"
        child.send_signal(signal.SIGINT)
        assert child.wait(60) == -signal.SIGINT
        assert b"KeyboardInterrupt" not in child.stderr.read()


def test_the_stubs_match_the_extension(tmp_path):
    stubtest = [sys.executable, "-m", "mypy.stubtest", "ways._native"]
    ran = subprocess.run(stubtest, cwd=tmp_path, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout
    assert Path(ways.__file__).with_name("py.typed").exists()
