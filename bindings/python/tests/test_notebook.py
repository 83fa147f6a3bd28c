"""A notebook, run through a real kernel."""

import nbformat
import pytest
from nbclient import NotebookClient

CELLS = {
    "load": "%load_ext ways",
    "value": "n = %ways perm {ann, bob, cy}\nn + 1",
    "script": "%%ways\nlet k = 11\nexplain choose 3 of k\nshow paths king a1 -> d1 on 4x4",
    "explanation": "%ways let k = k + 1; explain choose 3 of k",
    "shared": "from ways.notebook import session\nsession['m'] = 2\n%ways m * k",
    "markup": "%%ways\nlist perm {'<script>', '</style>'}",
    "endless": "%%ways\nlist perm 30",
    "error": "%%ways\n6 * 7\n1/0",
}


@pytest.fixture(scope="module")
def outputs():
    cells = [nbformat.v4.new_code_cell(source) for source in CELLS.values()]
    notebook = nbformat.v4.new_notebook(cells=cells)
    NotebookClient(notebook, timeout=300, allow_errors=True).execute()
    return {name: cell.outputs for name, cell in zip(CELLS, notebook.cells, strict=True)}


def html(output):
    """Without its style sheet."""
    return output.data["text/html"].split("</style>", 1)[1]


def test_the_extension_loads_quietly(outputs):
    assert outputs["load"] == []


def test_a_line_gives_a_python_value(outputs):
    assert outputs["value"][0].data["text/plain"] == "7"


def test_a_cell_typesets_explanations_and_pictures(outputs):
    [shown] = outputs["script"]
    assert all(part in html(shown) for part in ["<math", "165", "<svg"])


def test_a_line_typesets_an_explanation_and_binds_its_names_once(outputs):
    [shown] = outputs["explanation"]
    assert "<math" in html(shown) and "220" in html(shown)
    assert outputs["shared"][0].data["text/plain"] == "24"


def test_text_stays_text(outputs):
    shown = html(outputs["markup"][0])
    assert "&lt;script" in shown and "<script" not in shown and "</style" not in shown


def test_a_long_listing_is_cut_short(outputs):
    assert "28 30 29" in html(outputs["endless"][0])


def test_an_error_follows_the_earlier_results_without_a_traceback(outputs):
    shown, error = outputs["error"]
    assert "42" in html(shown)
    assert error.traceback == ["error: 2:1: division by zero"]
