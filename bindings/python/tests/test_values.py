"""Results as Python values, Python values as names, and errors."""

import itertools
import math
import pickle
from collections import Counter
from decimal import Decimal
from fractions import Fraction

import pytest

import ways


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("perm 30", math.factorial(30)),
        ("prob dice 2d6 where sum = 7", Fraction(1, 6)),
        ("-2/4", Fraction(-1, 2)),
        ("1 < 2", True),
        ('"é"', "é"),
        ("[1, [2, 3]]", [1, (2, 3)]),
        ("list perm 3", list(itertools.permutations([1, 2, 3]))),
        ("1; 2", 2),
        ("let n = 1", None),
    ],
)
def test_a_result_has_its_python_type(query, expected):
    result = ways.run(query)
    assert result == expected
    assert type(result) is type(expected)


def test_a_table_is_rows_with_headings():
    table = ways.run("n^2 for n in 1..3")
    assert dict(table) == {1: 1, 2: 4, 3: 9}
    assert table.headings[0] == "n"
    assert pickle.loads(pickle.dumps(table)).headings == table.headings


def test_integers_of_any_size_go_both_ways():
    for bits, sign, step in itertools.product([63, 64, 127, 128, 100_000], [1, -1], [-1, 0, 1]):
        number = sign * (2**bits + step)
        assert ways.run("n - 1", n=number) == number - 1


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (Fraction(2, 6), Fraction(1, 3)),
        (Decimal("0.75"), Fraction(3, 4)),
        (False, False),
        ('"; 1/0 # not code', '"; 1/0 # not code'),
        (range(3), [0, 1, 2]),
        ({"bob", "ann", "cy"}, ["ann", "bob", "cy"]),
        (Counter("aba"), ["a", "a", "b"]),
        ([(1, 2), [3]], [(1, 2), (3,)]),
    ],
)
def test_a_name_takes_a_python_value(value, expected):
    assert ways.run("x", x=value) == expected


@pytest.mark.parametrize("value", [0.5, None, {"red": 3}, b"ab", [1, object()], 1j])
def test_a_value_with_no_exact_meaning_is_refused(value):
    with pytest.raises(TypeError):
        ways.run("x", x=value)


def test_lists_may_nest_as_deep_as_the_limit():
    nested = 0
    for _ in range(200):
        nested = [nested]
    assert ways.run("size(x)", x=nested) == 1
    with pytest.raises(ValueError, match="200"):
        ways.run("size(x)", x=[nested])


def test_a_list_may_be_as_long_as_the_limit(monkeypatch):
    monkeypatch.setattr(ways._values, "LONGEST_LIST", 5)
    assert ways.run("size(x)", x=range(5)) == 5
    for longer in (range(6), itertools.count()):
        with pytest.raises(ValueError, match="5 entries"):
            ways.run("size(x)", x=longer)


def test_a_session_keeps_names_unless_the_script_fails():
    session = ways.Session()
    session["n"] = 4
    session.run("let m = n + 1")
    copy = session.copy()
    copy.run("let n = 0")
    with pytest.raises(ways.Error):
        session.run("let m = 0; 1/0")
    assert session.run_all("n; m") == [4, 5]
    assert copy.run_all("n; m") == [0, 5]
    with pytest.raises(ways.Error, match="cannot be a name"):
        session["two words"] = 1


def test_an_error_has_its_diagnostic():
    with pytest.raises(ways.Error) as caught:
        ways.run("1\npaths kign a1 -> h8")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.line, error.column) == (2, 7)
    assert "king" in str(error)


def test_every_syntax_error_is_given():
    with pytest.raises(ways.Error) as caught:
        ways.run("1 + + ;\n2 )")
    assert [error.line for error in caught.value.diagnostics] == [1, 2]


def test_a_warning_points_at_the_caller():
    with pytest.warns(ways.QueryWarning) as caught:
        ways.run("choose 2 of 6 * 3")
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    ("limit", "query", "word"),
    [
        ({"timeout": 0.05}, "place 30 queens on 30x30", "time"),
        ({"max_digits": 5}, "10!", "digits"),
        ({"max_depth": 5}, "let f(n) = f(n + 1); f(0)", "5"),
        ({"max_memory": 1 << 20}, "sorted(1..10^7)", "memory"),
    ],
)
def test_a_session_has_limits(limit, query, word):
    with pytest.raises(ways.Error, match=word):
        ways.Session(**limit).run(query)
