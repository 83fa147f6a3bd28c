"""Installs the programs that `race.py` runs against. Everything goes under target/peers."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import ROOT, Command

SOURCES = ROOT / "benches" / "peers"
HOME = ROOT / "target" / "peers"
LISTING = HOME / "listing"
QUEENS = HOME / "queens"
TABLES = HOME / "tables"
PYTHON = HOME / "venv" / "bin" / "python"
GP = HOME / "gp"


def build(compiler: str, source: Path, program: Path) -> None:
    if not program.exists() or program.stat().st_mtime < source.stat().st_mtime:
        subprocess.run([compiler, "-O2", "-o", program, source], check=True)


def install_python_peers() -> None:
    if not PYTHON.exists():
        subprocess.run([sys.executable, "-m", "venv", HOME / "venv"], check=True)
    pip: Command = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "--requirement", SOURCES / "requirements.txt"], check=True)


def install_gp() -> None:
    """Takes the system's gp if there is one. Otherwise unpacks Debian's, which needs no root."""
    if GP.exists():
        return
    found = shutil.which("gp")
    if not found:
        with tempfile.TemporaryDirectory() as downloads:
            subprocess.run(["apt-get", "download", "pari-gp"], cwd=downloads, stdout=sys.stderr, check=True)
            subprocess.run(["dpkg-deb", "--extract", *Path(downloads).glob("*.deb"), HOME / "pari"], check=True)
    GP.unlink(missing_ok=True)
    GP.symlink_to(found or HOME / "pari" / "usr" / "bin" / "gp")


def install() -> None:
    HOME.mkdir(parents=True, exist_ok=True)
    build("g++", SOURCES / "listing.cpp", LISTING)
    build("g++", SOURCES / "tables.cpp", TABLES)
    build("gcc", SOURCES / "queens.c", QUEENS)
    install_python_peers()
    install_gp()
