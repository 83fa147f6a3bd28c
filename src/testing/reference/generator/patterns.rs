//! The shapes of expressions. A pattern is filled for one sort, and each `$` in it is a hole:
//!
//! | Hole | Filled with |
//! |---|---|
//! | `$N`, `$T` | A number; a test |
//! | `$X`, `$I`, `$K` | A value, a literal item and a kind, of the sort |
//! | `$L`, `$M` | A list of the sort; a list of numbers |
//! | `$Y` | A value of any sort |
//! | `$V` | A new variable with its source, which the later holes may use |
//! | `$F` | A small family, whose member the other holes are about |
//! | `$f` | The name of a new function from the sort to a number |
//! | `$R`, `$s`, `$i` | A relation; a number from 1 to 4; an index |

#[rustfmt::skip]
pub const NUMBERS: &[&str] = &[
    "($N + $N)", "($N - $N)", "($N * $N)", "($N mod ($s + 1))", "($N / $s)", "abs($N - $s)",
    "floor($N / 2)", "($N)^2", "(-$N)", "sum($M)", "sum($M)", "product($M)", "size($L)",
    "distinct($L)", "count($K, $L)", "count($X, $L)", "count($V: $T)", "count($V: $T)",
    "sum($V: $N)", "sum($V, $V: $N)", "distinct($V: $Y)", "max(shape($L))", "$f($X)", "$f($X)",
    "below($L, $X)", "rising($L)", "triangle(size($L))", "($F)", "($F where $T)", "($F where $T)",
    "(count $F where $T)", "(prob $F where $T)", "(mean $N of $F)", "(distinct $Y of $F)",
    "size({$V: $T})",
];

/// Of any sort.
#[rustfmt::skip]
pub const VALUES: &[&str] = &[
    "$L[$i]", "$L[$i]", "min($L)", "max($L)", "min($X, $X)", "max($X, $X)", "sorted($L)[$i]",
    "(if $T then $X else $X)", "larger($X, $X)", "max($V: $X)", "min($V: $X)",
];

/// Of entries of any sort.
#[rustfmt::skip]
pub const LISTS: &[&str] = &[
    "[$X, $X]", "[$X, $X, $X]", "sorted($L)", "sorted($L)", "reverse($L)", "$L[1..$s]",
    "$L[2..$s]", "[$V: $X]", "highest(1, $L)", "lowest(2, $L)",
];

#[rustfmt::skip]
pub const SIMPLE_TESTS: &[&str] = &[
    "$X $R $X", "$X $R $X", "$X $R $X", "$X $R $I", "$X $R $I", "$X < $X", "$X = $X", "$X in $K",
    "$X not in $K", "$N $R $s", "$N $R $N", "increasing($L)", "has($K, $L)",
];

#[rustfmt::skip]
pub const TESTS: &[&str] = &[
    "($T and $T)", "($T and $T)", "($T or $T)", "(not $T)", "($T implies $T)", "(($T) = ($T))",
    "all($V: $T)", "any($V: $T)", "all($V: $T)", "any($V, $V: $T)", "unique($V: $Y)", "$X in $L",
    "$X in {$X, $X}", "{$X, $X} = {$X, $I}", "$L $R $L", "$X <= $X <= $X", "$s divides $N",
    "even($N)", "all($K, $L)", "unique($L)", "palindrome($L)", "decreasing($L)",
    "nondecreasing($L)", "nonincreasing($L)", "$N $R $N", "$N $R $s", "$X $R $X",
];

/// About the entries of a member, which are of the sort.
#[rustfmt::skip]
pub const TESTS_OF_ENTRIES: &[&str] = &[
    "has($K)", "all($K)", "count($K) $R $s", "unique", "palindrome", "increasing", "decreasing",
    "nondecreasing", "nonincreasing", "before($K, $K)", "adjacent($K, $K)", "together($K)",
    "apart($K)", "together($I, $I)", "contains([$I, $I])", "starts([$I])", "ends([$I, $I])",
    "avoids([2, 1, 3])", "avoids([1, 2])", "pos($K) $R $s", "occurrences([$I, $I]) $R 1",
    "all((u_0, w_0) in pairs: u_0 $R w_0)", "size(runs($K)) $R 1", "has($X)",
];

pub const COUNTS_OF_ENTRIES: &[&str] = &["size", "distinct", "inversions", "descents", "ascents"];

/// Tests that can never hold, because of their types. Each must be an error.
#[rustfmt::skip]
pub const ILL_TYPED: &[&str] = &[
    "it = {$I, $I}", "it != {$I}", "it in [{$I, $I}, {$I}]", "it = $s", "size = [$s]",
    "it < $s", "size in [[1], [2]]",
];

/// The functions that patterns call, each with the statement that defines it.
pub const FUNCTIONS: &[(&str, &str)] = &[
    (
        "larger(",
        "let larger(one, other) = if one < other then other else one",
    ),
    (
        "below(",
        "let below(row, edge) = count(entry in row: entry < edge)",
    ),
    (
        "rising(",
        "let rising(row) = count perm 2 of row where increasing",
    ),
    (
        "triangle(",
        "let triangle(n) = if n <= 0 then 0 else n + triangle(n - 1)",
    ),
];
