//! The symmetries under which members count as one.

use super::row::Builtin;
use super::row::Category::Symmetry;

const SEQUENCES: &[&str] = &["perm", "words", "dice", "coins", "functions", "grids"];
const SEQUENCES_AND_BOARDS: &[&str] = &[
    "perm",
    "words",
    "dice",
    "coins",
    "functions",
    "grids",
    "place",
    "tilings",
];
const WITH_SYMMETRY: &[&str] = &[
    "perm",
    "words",
    "dice",
    "coins",
    "functions",
    "grids",
    "place",
    "tilings",
    "choose",
    "subsets",
    "colorings",
    "subgraphs",
    "graphs",
    "trees",
    "matchings",
    "orders",
    "paths",
    "tours",
];

pub(super) const ROWS: &[Builtin] = &[
    Symmetry
        .row(
            "up",
            "F up to SYMMETRY",
            "Counts as one the members that a symmetry, or a group of given permutations, maps \
             onto each other.",
            "perm 4 up to (1 2 3 4)",
        )
        .only(WITH_SYMMETRY)
        .inserts("up to <rotation>"),
    Symmetry
        .row(
            "rotation",
            "up to rotation [and reflection]",
            "Turns a ring of entries, a grid or a board.",
            "perm 5 up to rotation",
        )
        .also(&["rotations"])
        .only(SEQUENCES_AND_BOARDS),
    Symmetry
        .row(
            "reflection",
            "up to reflection",
            "Reverses the entries, or each row of a grid.",
            "perm 4 up to reflection",
        )
        .also(&["reflections"])
        .only(SEQUENCES),
    Symmetry
        .row(
            "symmetry",
            "up to symmetry | up to symmetry of WxH",
            "Turns and flips a board, or a grid whose cells are the entries, row by row. On a \
             graph, it is the automorphisms.",
            "place 6 queens on 6x6 up to symmetry",
        )
        .also(&["isomorphism"])
        .only(WITH_SYMMETRY),
    Symmetry
        .row(
            "cube",
            "up to cube [faces]",
            "Turns a cube whose faces are the entries: up, down, front, back, left, right.",
            "words 6 of 2 up to cube",
        )
        .also(&["faces"])
        .only(SEQUENCES),
    Symmetry
        .row(
            "edges",
            "up to cube edges",
            "Turns a cube whose 12 edges are the entries.",
            "words 12 of 2 up to cube edges",
        )
        .only(SEQUENCES),
    Symmetry
        .row(
            "vertices",
            "up to cube vertices",
            "Turns a cube whose 8 corners are the entries.",
            "words 8 of 2 up to cube vertices",
        )
        .only(SEQUENCES),
    Symmetry
        .row(
            "relabeling",
            "up to [SYMMETRY and] relabeling",
            "Permutes the items among themselves, so that only which entries are equal matters.",
            "words 6 of 2 up to rotation and relabeling",
        )
        .also(&["relabelling"])
        .only(SEQUENCES),
];
