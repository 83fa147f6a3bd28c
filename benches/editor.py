#!/usr/bin/env python3
"""Times the language server on scripts of 2,000 and 20,000 lines, as an editor sees it.

Each trial types one letter at the end of the script. "diagnostics" is the time from that edit until they are published;
"completion" is the time from the edit until a request sent right behind it is answered. Both include parsing the whole
script afresh. The goals: a median under 20 ms at 2,000 lines, and at most 15 times that at ten times the size.

Queries whose text and definitions are unchanged are not checked again. "recheck" is the worst case, for which there is
no goal: the edit also changes the first `let`, so that every line is.
"""

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import harness

URI = "file:///bench.ways"
SIZES = (2_000, 20_000)
TRIALS = 21
GOAL_SECONDS = 0.020
MOST_GROWTH = 15

# Ten lines, with one mistake among them. Each `N` becomes the number of the block, so the names pile up.
BLOCK = """\
# Exercise N
let n_N = 5 + N mod 4
let people_N = {ann, bob, cy, dee, eve}
let f_N(k) = if k < 2 then 1 else f_N(k - 1) + f_N(k - 2)
perm people_N where before(ann, bob) and not adjacent(cy, dee)
paths king a4 -> d4 on 8x8 avoid c4
prob dice 2d6 where sum = n_N given first > 1
assert (choose 2 of n_N) = C(n_N, 2)
perm "MISSISSIPPI" where not contians("SS")
f_N(k) for k in 1..n_N
"""
LAST_LINE = "perm people_0 where before("
FIRST_NUMBER = {"start": {"line": 1, "character": 10}, "end": {"line": 1, "character": 11}}

Message = dict[str, Any]


class Server:
    def __init__(self, binary: Path) -> None:
        self.process = subprocess.Popen([binary, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self.process.stdin and self.process.stdout
        self.input, self.output = self.process.stdin, self.process.stdout
        self.ask("initialize", {"capabilities": {}})

    def send(self, method: str, params: Message | None, **more: int) -> None:
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self.input.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.input.flush()

    def wait_for(self, is_wanted: Callable[[Message], bool]) -> tuple[Message, float]:
        """The message, and when its last byte came."""
        while True:
            length = int(self.output.readline().split(b":")[1])
            self.output.readline()
            body, arrival = self.output.read(length), time.perf_counter()
            if is_wanted(message := json.loads(body)):
                return message, arrival

    def ask(self, method: str, params: Message | None) -> tuple[Any, float]:
        self.send(method, params, id=1)
        message, arrival = self.wait_for(lambda message: message.get("id") == 1)
        return message["result"], arrival

    def diagnostics(self, version: int) -> tuple[list[Message], float]:
        message, arrival = self.wait_for(lambda message: message.get("params", {}).get("version") == version)
        return message["params"]["diagnostics"], arrival

    def cpu_seconds(self) -> float:
        """Of all its threads, living or not. Linux numbers the clock of a process like this."""
        return time.clock_gettime((~self.process.pid << 3) | 2)

    def stop(self) -> None:
        self.ask("shutdown", None)
        self.send("exit", None)
        self.process.wait()


def measure(binary: Path, task: str, lines: int) -> tuple[float, float]:
    """The median time of a task, by the clock and in the server's CPU time."""
    blocks = lines // BLOCK.count("\n")
    text = "".join(BLOCK.replace("N", str(block)) for block in range(blocks)) + LAST_LINE + "a"
    start, cursor = ({"line": lines, "character": len(LAST_LINE) + typed} for typed in (0, 1))
    server = Server(binary)
    server.send("textDocument/didOpen", {"textDocument": {"uri": URI, "languageId": "ways", "version": 0, "text": text}})
    server.diagnostics(0)
    trials = []
    for version in range(1, TRIALS + 1):
        letter, item = ("b", "bob") if version % 2 else ("a", "ann")
        edit = {"range": {"start": start, "end": cursor}, "text": letter}
        edits = [edit, {"range": FIRST_NUMBER, "text": str(5 + version % 2)}] if task == "recheck" else [edit]
        cpu_before, before = server.cpu_seconds(), time.perf_counter()
        server.send("textDocument/didChange", {"textDocument": {"uri": URI, "version": version}, "contentChanges": edits})
        if task == "completion":
            found, arrival = server.ask("textDocument/completion", {"textDocument": {"uri": URI}, "position": cursor})
            assert found["items"][0]["label"] == item, found
        else:
            found, arrival = server.diagnostics(version)
            assert len(found) == blocks + 1, found[:3]
        trials.append((arrival - before, server.cpu_seconds() - cpu_before))
        # A typist's pause, in which the server goes on to the values.
        time.sleep(0.2)
    server.stop()
    clock, cpu = zip(*trials)
    return statistics.median(clock), statistics.median(cpu)


def main() -> int:
    options = harness.arguments(__doc__, "tasks whose name contains TEXT").parse_args()
    binary, is_met = harness.binary(options.binary), True
    print("| Task | Lines | Clock | CPU |\n|---|--:|--:|--:|")
    for task in (task for task in ("diagnostics", "completion", "recheck") if options.only in task):
        small, large = times = [measure(binary, task, lines) for lines in SIZES]
        for lines, (clock, cpu) in zip(SIZES, times):
            print(f"| {task} | {lines:,} | {clock * 1000:.1f} ms | {cpu * 1000:.1f} ms |")
        is_met &= task == "recheck" or (small[0] < GOAL_SECONDS and large[0] <= MOST_GROWTH * small[0])
    print("The goals are met." if is_met else "A goal is missed.")
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
