"""Formulas and roots, and their way into SymPy."""

import math

import pytest
import sympy

import ways

n, x = sympy.symbols("n x")


@pytest.mark.parametrize(
    "text",
    [
        "2 * (n - 1)! - (2n - 1)!! / 3",
        "-2^n - 3n^2 + (-1)^n * n / (n + 1)^2 - 1/2 * n",
        "C(n + 2, 2) + P(n, 2) + binomial(n, 3) + catalan(n) + fib(n + 2) + bell(n)",
        "derangements(n) + motzkin(n) + stirling1(n, 2) + stirling2(n, 2) + eulerian(n, 1)",
        "floor(n / 2) + ceil(n / 3) + abs(3 - n) + min(n, 3) + max(n, 3) + gcd(n, 6)",
        "1 + (n + 1) mod 3 + [5, n, -1][n mod 3 + 1]",
        "if n = 1 or (n != 4 and not n <= 2) then 7 else if n < 3 then n else -n",
        "n! * sum(k in 0..n: (-1)^k / k!) + product(k in 1..n: 2k - 1)",
        "sum(k in 4..n: sum(j in 3..k - 3: j * k))",
    ],
)
def test_sympy_gives_a_formula_the_values_that_the_language_does(text):
    converted = ways.Formula(text, "proved", 1, ("n",)).to_sympy()
    for value in range(1, 8):
        assert converted.subs(n, value).doit() == ways.run(text, n=value)


def test_a_text_that_is_no_formula_is_refused():
    with pytest.raises(ValueError, match="SymPy"):
        ways.Formula("perm n", "proved", 0, ("n",)).to_sympy()


def test_a_formula_has_its_text_status_and_start():
    formula = ways.run("formula choose 2 of n for n in 2..")
    assert (formula.status, formula.start) == ("proved", 2)
    assert ways.run(formula.text, n=10) == 45
    assert sympy.expand_func(sympy.sympify(formula)).expand() == (n * (n - 1) / 2).expand()


def test_a_guess_says_so():
    guess = ways.run("formula [1, 3, 6, 10, 15, 21, 28, 36] for n in 1..")
    assert guess.status == "guessed" and "guessed" in str(guess)


def test_a_recurrence_is_equations_and_a_series_is_in_x():
    query = "coins n where not contains('HH') for n"
    a = sympy.Function("a")
    assert ways.run(f"recurrence {query}").to_sympy() == [
        sympy.Eq(a(0), 1),
        sympy.Eq(a(1), 2),
        sympy.Eq(a(n), a(n - 1) + a(n - 2)),
    ]
    assert ways.run(f"series {query}").to_sympy().equals((1 + x) / (1 - x - x**2))


def test_a_root_stays_exact():
    golden = ways.run("(1 + sqrt(5)) / 2")
    assert sympy.sympify(golden) == (1 + sympy.sqrt(5)) / 2
    assert float(golden) == pytest.approx((1 + math.sqrt(5)) / 2, rel=1e-15)


def test_the_float_of_a_root_survives_terms_that_nearly_cancel():
    tiny = float(ways.run("(sqrt(2) - 1)^200"))
    assert math.isclose(tiny, (math.sqrt(2) - 1) ** 200, rel_tol=1e-12)
