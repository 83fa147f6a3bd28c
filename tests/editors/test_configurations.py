"""Each configuration in docs/editors.md parses, and the VS Code extension's manifest is sound."""

import json
import re
from pathlib import Path

import luaparser.ast
import pytest
import sexpdata
import tomllib

ROOT = Path(__file__).resolve().parents[2]
PAGE = (ROOT / "docs/editors.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"^```(\w+)\n(.*?)^```", PAGE, re.DOTALL | re.MULTILINE)


def read_elisp(text):
    # sexpdata does not know character literals, such as ?#.
    return sexpdata.parse(re.sub(r"\?\\?.", "0", text).replace("#'", "'"))


READERS = {"toml": tomllib.loads, "lua": luaparser.ast.parse, "elisp": read_elisp}
CONFIGURATIONS = [(language, text) for language, text in BLOCKS if language != "sh"]


@pytest.mark.parametrize(("language", "text"), CONFIGURATIONS)
def test_a_configuration_parses(language, text):
    assert READERS[language](text)


def test_there_is_a_configuration_for_each_editor():
    assert {language for language, _ in CONFIGURATIONS} == set(READERS)


def test_the_helix_settings_can_join_a_file_that_has_an_editor_table():
    [settings] = [text for _, text in CONFIGURATIONS if "display-inlay-hints" in text]
    own = '[editor]\nline-number = "relative"\n'
    for whole in (own + settings, settings + own):
        assert tomllib.loads(whole)["editor"]["lsp"]["display-inlay-hints"] is True


def test_the_extension_says_what_it_does_in_an_untrusted_workspace():
    manifest = json.loads((ROOT / "grammar/vscode/package.json").read_text(encoding="utf-8"))
    untrusted = manifest["capabilities"]["untrustedWorkspaces"]
    assert untrusted["supported"] == "limited" and untrusted["description"]
    settings = manifest["contributes"]["configuration"]["properties"]
    assert untrusted["restrictedConfigurations"] == list(settings)
