#!/usr/bin/env python3
"""Starts headless Neovim with the set-up in docs/editors.md, and runs the checks of neovim.lua in it.

Neovim 0.10 or later must be on the PATH.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path, nargs="?", default=ROOT / "target/debug/ways", help="the ways to try")
    binary = parser.parse_args().binary.resolve(strict=True)
    set_up = (ROOT / "docs/editors.md").read_text(encoding="utf-8").split("```lua\n")[1].split("```")[0]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "init.lua").write_text(set_up, encoding="utf-8")
        Path(folder, "ways").symlink_to(binary)
        homes = {f"XDG_{kind}_HOME": folder for kind in ("CONFIG", "DATA", "STATE", "CACHE")}
        environment = os.environ | homes | {"PATH": folder + os.pathsep + os.environ["PATH"]}
        command = ["nvim", "--headless", "-u", "init.lua", "-l", str(HERE / "neovim.lua")]
        return subprocess.run(command, cwd=folder, env=environment, timeout=300).returncode


if __name__ == "__main__":
    sys.exit(main())
