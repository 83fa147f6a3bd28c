#!/usr/bin/env python3
"""Installs ways from its git repository and from its packaged crate, and tries each binary from an empty folder.

Both installs take the last commit, and go into a temporary folder. The clone and the unpacked crate are deleted before
the binary runs. Both build in this checkout's target folder, so the dependencies are compiled at most once.
With --binary, nothing is installed, and that binary is tried.
"""

import contextlib
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import harness
from harness import ROOT, Command

PROMPT_SECONDS = 20
SCRIPT = 'perm "MISSISSIPPI"\n'

# The arguments, and a text that the output must hold.
COMMANDS: list[tuple[list[str], str]] = [
    (["--version"], "ways "),
    (["--help"], "--shard"),
    (["-e", "paths king a1 -> h1"], "127\n"),
    (["script.ways"], "34650\n"),
    (["completions", "bash"], "--shard"),
    (["man"], ".TH"),
    (["lessons"], "Pascal"),
    (["lesson", "1", "--source"], "paths king"),
    (["handout", "lesson.md", "--output", "-"], "34650"),
]


def cargo(*arguments: str | Path, folder: Path) -> None:
    subprocess.run(["cargo", *arguments], cwd=folder, check=True)


def install(*source: str | Path, root: Path) -> None:
    cargo("install", "--locked", *source, "--root", root, "--target-dir", ROOT / "target", folder=root)


def from_git(clone: Path, root: Path) -> None:
    install("--git", clone.as_uri(), root=root)


def from_package(clone: Path, root: Path) -> None:
    # The install below builds the crate, so packaging need not.
    cargo("package", "--locked", "--no-verify", "--target-dir", clone / "target", folder=clone)
    [crate] = (clone / "target" / "package").glob("*.crate")
    with tempfile.TemporaryDirectory() as unpacked:
        shutil.unpack_archive(crate, unpacked, "gztar")
        install("--path", Path(unpacked, crate.stem), root=root)


INSTALLERS: dict[str, Callable[[Path, Path], None]] = {"git": from_git, "package": from_package}


def shows(label: str, command: Command, typed: str, wanted: str) -> bool:
    done = harness.run(command, typed, PROMPT_SECONDS)
    problem = done.failure() or (None if wanted in done.output else f"no {wanted!r} in {done.output[-200:]!r}")
    print(f"  {label}: {problem or 'ok'}", flush=True)
    return not problem


def works(ways: Path) -> bool:
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        Path("script.ways").write_text(SCRIPT)
        Path("lesson.md").write_text(f"```ways\n{SCRIPT}```\n")
        results = [shows(f"ways {' '.join(words)}", [ways, *words], "", wanted) for words, wanted in COMMANDS]
        # The REPL needs a terminal, which `script` lends it.
        repl = ["env", "WAYS_HISTORY=history", "script", "-qec", shlex.quote(str(ways)), "/dev/null"]
        results.append(shows("help in the REPL", repl, "help derangements\nquit\n", "Example"))
    return all(results)


def installs(name: str) -> bool:
    with tempfile.TemporaryDirectory() as root:
        with tempfile.TemporaryDirectory() as clone:
            subprocess.run(["git", "clone", "--quiet", ROOT, clone], check=True)
            INSTALLERS[name](Path(clone), Path(root))
        print(f"installed from {name}:")
        return works(Path(root, "bin", "ways"))


def main() -> int:
    parser = harness.arguments(__doc__, f"install whose name holds this text: {' or '.join(INSTALLERS)}")
    options = parser.parse_args()
    if options.binary:
        return int(not works(options.binary.resolve()))
    names = [name for name in INSTALLERS if options.only in name]
    if not names:
        parser.error("nothing to run")
    return int(not all([installs(name) for name in names]))


if __name__ == "__main__":
    sys.exit(main())
