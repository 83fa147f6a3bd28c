//! The words inside and after a family or a verb.

use super::row::Builtin;
use super::row::Category::Clause;

pub(super) const ROWS: &[Builtin] = &[
    Clause
        .row(
            "where",
            "F where CONDITION",
            "Keeps the members that meet a condition.",
            "perm 4 where first < last",
        )
        .inserts("where <CONDITION>"),
    Clause
        .row(
            "given",
            "prob F where A given B",
            "Takes a probability among only the members that meet B.",
            "prob dice 2d6 where sum = 7 given first != last",
        )
        .inserts("given <B>"),
    Clause
        .row(
            "using",
            "explain Q using METHOD",
            "Asks for a method by name, such as cases, complement or inclusion-exclusion.",
            "explain numbers 100..999 where has(7) using cases",
        )
        .inserts("using <METHOD>"),
    Clause
        .row(
            "skip",
            "F skip N",
            "Leaves out the first N members; a statement that ends in it lists the rest.",
            "perm 3 skip 4",
        )
        .inserts("skip <N>"),
    Clause
        .row(
            "limit",
            "F limit N",
            "Keeps at most N members; a statement that ends in it lists them.",
            "perm 1..9 limit 3",
        )
        .inserts("limit <N>"),
    Clause.row(
        "of",
        "k of S | EXPR of F",
        "Parts a size from its collection, or what is asked from its family.",
        "choose 2 of 5",
    ),
    Clause
        .row(
            "into",
            "into k | into BOXES | into [SIZES]",
            "Gives the number of parts or groups, the boxes, or their sizes.",
            "distribute 6 into [3, 2, 1]",
        )
        .only(&["compositions", "partitions", "distribute", "groups", "venn"]),
    Clause
        .row(
            "with",
            "choose k of S with repeats",
            "Lets a selection take any item any number of times.",
            "choose 4 of 3 with repeats",
        )
        .also(&["repeats"])
        .only(&["choose"])
        .inserts("with repeats"),
    Clause
        .row(
            "without",
            "sample N of F without repeats",
            "Makes the members of a sample all different.",
            "sample 3 of perm 3 without repeats seed 1",
        )
        .inserts("without repeats"),
    Clause.row(
        "identical",
        "n identical | {name: n identical}",
        "Says that items or boxes cannot be told apart.",
        "distribute 6 identical into 3 identical",
    ),
    Clause.row(
        "distinct",
        "{name: n distinct}",
        "Makes n different items, numbered from 1, and a kind that holds them.",
        "choose 3 of {men: 4 distinct, women: 5 distinct}",
    ),
    Clause
        .row(
            "seed",
            "sample F seed S",
            "Makes a sample the same on every run and every machine.",
            "sample perm 5 seed 7",
        )
        .inserts("seed <S>"),
    Clause
        .row(
            "from",
            "from SQUARE",
            "Gives the square where a path or tour starts.",
            "tours knight from a1 on 3x4",
        )
        .only(&["paths", "tours"])
        .inserts("from <a1>"),
    Clause
        .row(
            "to",
            "FROM to TO",
            "Gives the square where a path ends, as `->` does.",
            "paths king from a4 to d4",
        )
        .only(&["paths", "functions"]),
    Clause
        .row(
            "on",
            "on WxH | on plane",
            "Gives the board: W files and H ranks, or the plane.",
            "paths king a1 -> e1 on 5x2",
        )
        .only(&["paths", "tours", "place", "tilings"])
        .inserts("on <8x8>"),
    Clause
        .row(
            "plane",
            "on plane",
            "The board without edges, whose squares are any pairs of integers.",
            "paths king (0,0) -> (7,0) on plane",
        )
        .only(&["paths"]),
    Clause
        .row(
            "avoid",
            "avoid SQUARES",
            "Takes a square, a rectangle, or several in braces, off the board.",
            "paths wazir a1 -> d4 avoid b2..c3",
        )
        .only(&["paths", "tours", "place", "tilings"])
        .inserts("avoid <SQUARES>"),
    Clause
        .row(
            "via",
            "via SQUARE, …",
            "Makes a path land on these squares, in this order.",
            "paths lattice (0,0) -> (4,4) via (2,2)",
        )
        .only(&["paths"])
        .inserts("via <SQUARE>"),
    Clause
        .row(
            "moves",
            "in N moves",
            "Takes every walk of exactly N moves; squares may repeat.",
            "paths king a1 -> a3 in 3 moves",
        )
        .also(&["move"])
        .only(&["paths"]),
    Clause
        .row(
            "within",
            "within N moves",
            "Takes every walk of at most N moves; squares may repeat.",
            "paths king a1 -> c3 within 3 moves",
        )
        .only(&["paths"])
        .inserts("within <N> moves"),
    Clause
        .row(
            "any",
            "any length",
            "Takes every path that lands on no square twice.",
            "paths wazir a1 -> c3 on 3x3 any length",
        )
        .also(&["length"])
        .only(&["paths"])
        .inserts("any length"),
    Clause
        .row(
            "anywhere",
            "anywhere",
            "Lets a path with a length start or end on any square.",
            "paths knight b1 -> anywhere in 2 moves",
        )
        .only(&["paths"]),
    Clause
        .row(
            "closed",
            "tours PIECE closed",
            "Keeps the tours whose last square is one move from the first.",
            "tours wazir on 2x3 closed",
        )
        .only(&["tours"]),
];
