"""The magics that `%load_ext ways` gives IPython, Jupyter and Colab."""

from collections.abc import Iterator
from contextlib import contextmanager

from IPython.core.interactiveshell import InteractiveShell
from IPython.core.magic import no_var_expand
from IPython.display import display

from . import _native
from ._errors import Error, report
from ._session import Session

session = Session()
"""Holds the names that the magics share. Python can use them too."""


class CellError(Error):
    """An error that a notebook shows without a traceback through this package."""

    def _render_traceback_(self) -> list[str]:
        return [f"error: {diagnostic}" for diagnostic in self.diagnostics]


def register(shell: InteractiveShell) -> None:
    shell.register_magic_function(magic, "line_cell", "ways")


# To IPython, `{a, b}` would otherwise be a Python expression.
@no_var_expand
def magic(line: str, cell: str | None = None) -> object:
    """`%ways QUERY` gives a query's value, and `%%ways` shows each result of a script, typeset.

    An explanation or a picture is typeset by both.
    """
    with _brief_errors():
        if cell is not None:
            _show(session, f"{line}\n{cell}" if line else cell)
            return None
        before = session.copy()
        value = session.run(line)
        if isinstance(value, str) and "\n" in value:
            _show(before, line)
            return None
        return value


def _show(names: Session, script: str) -> None:
    """Shows the results of a script, as far as it runs."""
    fragments, diagnostics = names._html(script)
    if fragments:
        # MathJax is told to leave it alone, so that a dollar in a text stays one.
        results = "".join(f'<div style="margin: 0.6em 0">{each}</div>' for each in fragments)
        page = f'<div class="ways tex2jax_ignore mathjax_ignore">{results}</div>'
        display({"text/html": f"<style>{_native.STYLE}</style>{page}"}, raw=True)
    report(diagnostics)


@contextmanager
def _brief_errors() -> Iterator[None]:
    try:
        yield
    except Error as error:
        raise CellError(error.diagnostics) from None
