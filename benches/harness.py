"""What the benchmarks share: finding the binary, and timing one whole process."""

import argparse
import os
import signal
import subprocess
import tempfile
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MIB = 1 << 20

Command = Sequence[str | Path]


@dataclass(frozen=True)
class Run:
    seconds: float
    status: int
    timed_out: bool
    output: str
    messages: str

    def failure(self) -> str | None:
        """Why the process gave no answer, if it gave none."""
        if self.timed_out:
            return f"stopped after {self.seconds:.1f} s"
        if self.status != 0:
            return f"exit {self.status}: {self.messages.strip()[:200]!r}"
        return None


def arguments(description: str | None, filtered: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--binary", type=Path, help="the ways to measure (default: build the release binary)")
    parser.add_argument("--only", default="", metavar="TEXT", help=f"run only the {filtered}")
    return parser


def binary(named: Path | None) -> Path:
    if named:
        return named.resolve()
    target = ROOT / "target"
    subprocess.run(["cargo", "build", "--release", "--locked", "--target-dir", target], cwd=ROOT, check=True)
    return target / "release" / "ways"


def run(command: Command, text: str = "", limit: float = 600, keep: bool = True) -> Run:
    """Runs a command with `text` as its input, for at most `limit` seconds. Unless `keep`, output goes to /dev/null."""
    with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as messages:
        given.write(text.encode())
        given.seek(0)
        sink = output if keep else subprocess.DEVNULL
        process: subprocess.Popen[bytes] | None = None

        def stop() -> None:
            if process and process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)

        # `wait(timeout)` polls with sleeps, which would swamp a run of a millisecond or two. So would starting a thread.
        alarm = threading.Timer(limit, stop)
        alarm.start()
        try:
            start = time.perf_counter()
            process = subprocess.Popen(command, stdin=given, stdout=sink, stderr=messages, start_new_session=True)
            status = process.wait()
            seconds = time.perf_counter() - start
        finally:
            alarm.cancel()
            stop()
        output.seek(0)
        messages.seek(0)
        # The alarm is set a moment before the clock starts, so it can ring just short of the limit.
        timed_out = status == -signal.SIGKILL or seconds >= limit
        return Run(seconds, status, timed_out, output.read().decode(), messages.read().decode(errors="replace"))


def run_weighed(command: Command, text: str = "", limit: float = 600, keep: bool = True) -> tuple[Run, int]:
    """The run, and its peak memory in bytes (0 if it was stopped).

    GNU time reads the peak, because a child of this process would report at least Python's own size.
    """
    with tempfile.NamedTemporaryFile("r") as report:
        done = run(["time", "--quiet", "--format=%M", f"--output={report.name}", *command], text, limit, keep)
        return done, 1024 * int(report.read() or 0)
