"""The examples in docs/python.md and in the package's own help."""

import doctest
import re
from pathlib import Path

import ways

PAGE = Path(__file__).resolve().parents[3] / "docs/python.md"


def test_the_page_shows_what_happens():
    blocks = re.findall(r"```pycon\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, PAGE.name, None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted > 0 and failed == 0


def test_the_help_shows_what_happens():
    failed, attempted = doctest.testmod(ways)
    assert attempted > 0 and failed == 0
