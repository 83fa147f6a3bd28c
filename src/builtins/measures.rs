//! What a condition can ask about one member.

use super::row::Builtin;
use super::row::Category::Measure;

pub(super) const ROWS: &[Builtin] = &[
    Measure.row(
        "it",
        "it | it[i]",
        "The member's list of entries, indexed from 1.",
        "perm 4 where it[2] = 1",
    ),
    Measure.row(
        "first",
        "first",
        "The first entry.",
        "perm 4 where first != 1",
    ),
    Measure.row(
        "last",
        "last",
        "The last entry.",
        "numbers 10..99 where last = 5",
    ),
    Measure.row(
        "size",
        "size | size(L)",
        "How many entries there are.",
        "subsets 5 where size >= 3",
    ),
    Measure.row(
        "sum",
        "sum | sum(L)",
        "The total of the entries.",
        "dice 3d6 where sum = 9",
    ),
    Measure.row(
        "product",
        "product | product(L)",
        "The entries multiplied together.",
        "dice 2d6 where product = 12",
    ),
    Measure.row(
        "min",
        "min | min(L)",
        "The least entry.",
        "distribute 5 into 3 where min >= 1",
    ),
    Measure.row(
        "max",
        "max | max(L)",
        "The greatest entry.",
        "partitions 10 where max <= 3",
    ),
    Measure
        .row(
            "highest",
            "highest(k) | highest(k, L)",
            "The k greatest entries, as a list from the greatest down.",
            "mean sum(highest(3)) of dice 4d6",
        )
        .inserts("highest(<k>)"),
    Measure
        .row(
            "lowest",
            "lowest(k) | lowest(k, L)",
            "The k least entries, as a list from the least up.",
            "dice 3d6 where lowest(2) = [1, 2]",
        )
        .inserts("lowest(<k>)"),
    Measure.row(
        "distinct",
        "distinct | distinct(L)",
        "How many different entries there are.",
        "dice 3d6 where distinct = 2",
    ),
    Measure.row(
        "unique",
        "unique | unique(L)",
        "No entry occurs twice.",
        "numbers 100..999 where unique",
    ),
    Measure
        .row(
            "onto",
            "onto",
            "Every item of the collection occurs.",
            r#"words 4 of "AB" where onto"#,
        )
        .only(&[
            "perm",
            "choose",
            "subsets",
            "words",
            "dice",
            "coins",
            "functions",
            "necklaces",
            "bracelets",
        ]),
    Measure.row(
        "shape",
        "shape | shape(L)",
        "How often each entry occurs, the most often first.",
        "dice 5d6 where shape = [3, 2]",
    ),
    Measure
        .row(
            "count",
            "count(K) | count(K, L)",
            "How many entries are of kind K.",
            "coins 5 where count(heads) = 2",
        )
        .inserts("count(<K>)"),
    Measure
        .row(
            "has",
            "has(K) | has(K, L)",
            "At least one entry is of kind K.",
            "dice 4d6 where has(6)",
        )
        .inserts("has(<K>)"),
    Measure
        .row(
            "all",
            "all(K) | all(K, L)",
            "Every entry is of kind K.",
            "partitions 10 where all(odd)",
        )
        .inserts("all(<K>)"),
    Measure.row(
        "value",
        "value | value(L)",
        "The entries, each from 0 to 9, read as a decimal number.",
        "perm 1..4 where 4 divides value",
    ),
    Measure
        .row(
            "pos",
            "pos(x)",
            "The position of the first entry of kind x.",
            "perm 4 where pos(1) < 3",
        )
        .inserts("pos(<x>)"),
    Measure
        .row(
            "before",
            "before(A, B)",
            "Every entry of kind A stands before every entry of kind B.",
            "perm {ann, bob, cy} where before(ann, bob)",
        )
        .inserts("before(<A>, <B>)"),
    Measure
        .row(
            "adjacent",
            "adjacent(A, B)",
            "Some entry of kind A is next to another entry of kind B.",
            "perm 5 where adjacent(1, 2)",
        )
        .inserts("adjacent(<A>, <B>)"),
    Measure
        .row(
            "opposite",
            "opposite(A, B)",
            "An entry of kind A and one of kind B are half the length apart.",
            "perm 6 up to rotation where opposite(1, 2)",
        )
        .inserts("opposite(<A>, <B>)"),
    Measure
        .row(
            "together",
            "together(K) | together(a, b, …)",
            "These entries form one unbroken run, or share a box or group.",
            r#"perm "BANANA" where together(A)"#,
        )
        .inserts("together(<K>)"),
    Measure
        .row(
            "apart",
            "apart(K) | apart(a, b, …)",
            "No two of these entries are neighbours, or share a box or group.",
            r#"perm "BANANA" where apart(A)"#,
        )
        .inserts("apart(<K>)"),
    Measure
        .row(
            "contains",
            "contains(L)",
            "The list or string occurs as a run of entries.",
            r#"coins 6 where not contains("HH")"#,
        )
        .inserts("contains(<L>)"),
    Measure
        .row(
            "occurrences",
            "occurrences(L)",
            "How often the list or string occurs as a run, overlaps included.",
            r#"coins 6 where occurrences("HT") = 2"#,
        )
        .inserts("occurrences(<L>)"),
    Measure
        .row(
            "starts",
            "starts(L)",
            "The entries begin with the list or string.",
            r#"words 5 of "01" where starts("11")"#,
        )
        .inserts("starts(<L>)"),
    Measure
        .row(
            "ends",
            "ends(L)",
            "The entries end with the list or string.",
            r#"words 5 of "01" where ends("00")"#,
        )
        .inserts("ends(<L>)"),
    Measure.row(
        "pairs",
        "pairs",
        "The list of pairs of neighbouring entries.",
        "words 4 of 3 where all((a, b) in pairs: a != b)",
    ),
    Measure.row(
        "runs",
        "runs | runs(K) | runs(L)",
        "The lengths of the runs of equal entries; of those that are of kind K; or in the list L.",
        "coins 8 where max(runs) <= 2",
    ),
    Measure.row(
        "sums",
        "sums",
        "The list of running totals.",
        "words 6 of {-1, 1} where min(sums) >= 0",
    ),
    Measure.row(
        "increasing",
        "increasing | increasing(L)",
        "Each entry is greater than the one before.",
        "numbers 100..999 where increasing",
    ),
    Measure.row(
        "decreasing",
        "decreasing | decreasing(L)",
        "Each entry is less than the one before.",
        "numbers 100..999 where decreasing",
    ),
    Measure.row(
        "nondecreasing",
        "nondecreasing | nondecreasing(L)",
        "No entry is less than the one before.",
        "dice 3d6 where nondecreasing",
    ),
    Measure.row(
        "nonincreasing",
        "nonincreasing | nonincreasing(L)",
        "No entry is greater than the one before.",
        "dice 3d6 where nonincreasing",
    ),
    Measure.row(
        "palindrome",
        "palindrome | palindrome(L)",
        "The entries read the same in both directions.",
        "numbers 1000..9999 where palindrome",
    ),
    Measure
        .row(
            "fixed",
            "fixed",
            "How many positions hold the item that the collection, as written, has there.",
            "perm 5 where fixed = 0",
        )
        .only(&[
            "perm",
            "words",
            "dice",
            "coins",
            "functions",
            "necklaces",
            "bracelets",
        ]),
    Measure.row(
        "inversions",
        "inversions",
        "How many pairs of entries are out of order.",
        "perm 5 where inversions = 3",
    ),
    Measure.row(
        "descents",
        "descents",
        "How many entries are less than the one before.",
        "perm 5 where descents = 2",
    ),
    Measure.row(
        "ascents",
        "ascents",
        "How many entries are greater than the one before.",
        "perm 5 where ascents = 1",
    ),
    Measure
        .row(
            "cycles",
            "cycles",
            "How many cycles the permutation has.",
            "perm 5 where cycles = 2",
        )
        .only(&["perm", "necklaces", "bracelets"]),
    Measure
        .row(
            "cycletype",
            "cycletype",
            "The lengths of the permutation's cycles, the longest first.",
            "perm 4 by cycletype",
        )
        .only(&["perm", "necklaces", "bracelets"]),
    Measure
        .row(
            "avoids",
            "avoids(L)",
            "No subsequence is ordered like the pattern L.",
            "perm 5 where avoids([1, 3, 2])",
        )
        .inserts("avoids(<L>)"),
    Measure
        .row(
            "box",
            "box(x)",
            "The box or group that holds item x.",
            "distribute 4 into {ann, bob} where box(1) = ann",
        )
        .only(&["distribute", "groups"])
        .inserts("box(<x>)"),
    Measure
        .row(
            "contents",
            "contents(b)",
            "The list of the items in box b.",
            "distribute 4 into {ann, bob} where sum(contents(ann)) = 5",
        )
        .only(&["distribute", "groups"])
        .inserts("contents(<b>)"),
    Measure
        .row(
            "boxes",
            "boxes",
            "The list of the contents of every box or group.",
            "groups 4 where all(b in boxes: sum(b) = 5)",
        )
        .only(&["distribute", "groups"]),
    Measure
        .row(
            "moves",
            "moves",
            "How many moves the route makes.",
            "paths king a1 -> c3 within 3 moves by moves",
        )
        .only(&["paths", "tours"]),
    Measure
        .row(
            "steps",
            "steps",
            "The list of the moves, each as `(dx, dy)`.",
            "paths king a4 -> d4 where steps[1] = (1, 0)",
        )
        .only(&["paths", "tours"]),
    Measure
        .row(
            "turns",
            "turns",
            "How many moves differ in direction from the move before.",
            "paths lattice (0,0) -> (3,3) where turns = 2",
        )
        .only(&["paths", "tours"]),
    Measure
        .row(
            "rows",
            "rows",
            "The list of the rows, from the top, each from the left.",
            "grids 2x2 of 3 where all(r in rows: increasing(r))",
        )
        .only(&["grids"]),
    Measure
        .row(
            "columns",
            "columns",
            "The list of the columns, from the left, each from the top.",
            "grids 2x2 of 3 where all(c in columns: unique(c))",
        )
        .only(&["grids"]),
    Measure
        .row(
            "diagonals",
            "diagonals",
            "The two long diagonals of a square grid, each from the top.",
            "grids 2x2 of 3 where all(d in diagonals: sum(d) = 4)",
        )
        .only(&["grids"]),
    Measure
        .row(
            "neighbours",
            "neighbours",
            "The pairs of entries whose cells share a side, each pair once.",
            "grids 3x3 of 3 where all((a, b) in neighbours: a != b)",
        )
        .also(&["neighbors"])
        .only(&["grids"]),
];
