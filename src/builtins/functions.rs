//! Functions of numbers, lists and cards.

use super::row::Builtin;
use super::row::Category::Function;

pub(super) const ROWS: &[Builtin] = &[
    Function
        .row(
            "C",
            "C(n, k)",
            "The number of selections of k from n; 0 if k is negative or above n.",
            "C(52, 5)",
        )
        .also(&["choose"])
        .inserts("C(<n>, <k>)"),
    Function
        .row(
            "binomial",
            "binomial(a, k)",
            "The coefficient of x^k in (1 + x)^a, for any rational a. It extends `C`.",
            "binomial(1/2, 3)",
        )
        .inserts("binomial(<a>, <k>)"),
    Function
        .row(
            "P",
            "P(n, k)",
            "The number of orders of k from n; 0 if k is negative or above n.",
            "P(10, 3)",
        )
        .inserts("P(<n>, <k>)"),
    Function
        .row(
            "factorial",
            "factorial(n)",
            "The product of 1 to n, also written `n!`.",
            "factorial(10)",
        )
        .inserts("factorial(<n>)"),
    Function
        .row(
            "multinomial",
            "multinomial(a, b, …)",
            "The number of orders of a things of one sort, b of another, and so on.",
            "multinomial(4, 4, 2, 1)",
        )
        .inserts("multinomial(<a>, <b>)"),
    Function
        .row(
            "catalan",
            "catalan(n)",
            "The number of ways to match n pairs of brackets.",
            "catalan(5)",
        )
        .inserts("catalan(<n>)"),
    Function
        .row(
            "fib",
            "fib(n)",
            "The nth Fibonacci number, where `fib(0)` is 0.",
            "fib(10)",
        )
        .inserts("fib(<n>)"),
    Function
        .row(
            "bell",
            "bell(n)",
            "The number of ways to split n items into groups.",
            "bell(5)",
        )
        .inserts("bell(<n>)"),
    Function
        .row(
            "motzkin",
            "motzkin(n)",
            "The number of ways to draw chords that do not meet among n points on a circle.",
            "motzkin(6)",
        )
        .inserts("motzkin(<n>)"),
    Function
        .row(
            "derangements",
            "derangements(n)",
            "The number of orders of n items that leave none in its place.",
            "derangements(5)",
        )
        .inserts("derangements(<n>)"),
    Function
        .row(
            "stirling1",
            "stirling1(n, k)",
            "The number of permutations of n items with k cycles.",
            "stirling1(5, 2)",
        )
        .inserts("stirling1(<n>, <k>)"),
    Function
        .row(
            "stirling2",
            "stirling2(n, k)",
            "The number of ways to split n items into k groups.",
            "stirling2(5, 2)",
        )
        .inserts("stirling2(<n>, <k>)"),
    Function
        .row(
            "eulerian",
            "eulerian(n, k)",
            "The number of permutations of n items with k descents.",
            "eulerian(5, 2)",
        )
        .inserts("eulerian(<n>, <k>)"),
    Function
        .row(
            "gcd",
            "gcd(a, b, …)",
            "The greatest common divisor.",
            "gcd(12, 18)",
        )
        .inserts("gcd(<a>, <b>)"),
    Function
        .row(
            "lcm",
            "lcm(a, b, …)",
            "The least common multiple.",
            "lcm(4, 6)",
        )
        .inserts("lcm(<a>, <b>)"),
    Function
        .row("abs", "abs(x)", "A number without its sign.", "abs(3 - 5)")
        .inserts("abs(<x>)"),
    Function
        .row(
            "floor",
            "floor(x)",
            "The greatest integer that is at most x.",
            "floor(7/2)",
        )
        .inserts("floor(<x>)"),
    Function
        .row(
            "ceil",
            "ceil(x)",
            "The least integer that is at least x.",
            "ceil(7/2)",
        )
        .inserts("ceil(<x>)"),
    Function
        .row(
            "sqrt",
            "sqrt(x)",
            "The exact square root of a rational number.",
            "(1 + sqrt(5)) / 2",
        )
        .inserts("sqrt(<x>)"),
    Function
        .row(
            "exp",
            "exp(EXPR)",
            "In `coeff` and `expand`, the exponential of a series with no constant term.",
            "coeff x^4 of exp(2x)",
        )
        .inserts("exp(<EXPR>)"),
    Function
        .row(
            "log",
            "log(EXPR)",
            "In `coeff` and `expand`, the logarithm of a series that begins with 1.",
            "expand log(1 + x) to x^3",
        )
        .inserts("log(<EXPR>)"),
    Function
        .row(
            "isqrt",
            "isqrt(n)",
            "The square root, rounded down.",
            "isqrt(50)",
        )
        .inserts("isqrt(<n>)"),
    Function
        .row(
            "min",
            "min(a, b, …)",
            "The least of its arguments.",
            "min(3, 1, 2)",
        )
        .inserts("min(<a>, <b>)"),
    Function
        .row(
            "max",
            "max(a, b, …)",
            "The greatest of its arguments.",
            "max(3, 1, 2)",
        )
        .inserts("max(<a>, <b>)"),
    Function
        .row(
            "digits",
            "digits(n) | digits(n, base)",
            "The list of a number's digits, the most significant first.",
            "digits(10, 2)",
        )
        .inserts("digits(<n>)"),
    Function
        .row(
            "divisors",
            "divisors(n)",
            "The collection of the positive divisors of n.",
            "divisors(12)",
        )
        .inserts("divisors(<n>)"),
    Function
        .row(
            "sorted",
            "sorted(L)",
            "A list in ascending order.",
            "sorted([3, 1, 2])",
        )
        .inserts("sorted(<L>)"),
    Function
        .row(
            "reverse",
            "reverse(L)",
            "A list from its last entry to its first.",
            "reverse([3, 1, 2])",
        )
        .inserts("reverse(<L>)"),
    Function
        .row(
            "decimal",
            "decimal(x, places) | decimal(TABLE, places)",
            "A number, or a table's last column, to so many places; halves round away from zero.",
            "decimal(2/3, 3)",
        )
        .inserts("decimal(<x>, <places>)"),
    Function
        .row(
            "random",
            "random(S)",
            "One item of S, or one member of a family, drawn from `--seed` and the variant.",
            "let n = random(3..6); perm n",
        )
        .inserts("random(<S>)"),
    Function
        .row(
            "face",
            "face(card)",
            "The value of a card, from 2 to 14 for an ace.",
            "choose 2 of deck where distinct(c in it: face(c)) = 1",
        )
        .inserts("face(<card>)"),
    Function
        .row(
            "suit",
            "suit(card)",
            r#"The suit of a card: "C", "D", "H" or "S"."#,
            "choose 2 of deck where unique(c in it: suit(c))",
        )
        .inserts("suit(<card>)"),
];
