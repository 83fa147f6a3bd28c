//! The bases that a family starts from.

use super::row::Builtin;
use super::row::Category::Family;

/// The word that starts a family. The variants are in the order of their rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum FamilyWord {
    Perm,
    Choose,
    Subsets,
    Words,
    Dice,
    Coins,
    Numbers,
    Tuples,
    Solutions,
    Compositions,
    Partitions,
    Distribute,
    Groups,
    Functions,
    Necklaces,
    Bracelets,
    Colorings,
    Subgraphs,
    Graphs,
    Trees,
    Matchings,
    Orders,
    Paths,
    Tours,
    Place,
    Tilings,
    Grids,
    Venn,
}

impl FamilyWord {
    /// The word that has this main spelling.
    pub fn named(name: &str) -> Option<FamilyWord> {
        let (word, _) = ROWS.iter().find(|(_, row)| row.name == name)?;
        Some(*word)
    }

    /// The main spelling.
    pub fn name(self) -> &'static str {
        self.row().name
    }

    pub fn row(self) -> &'static Builtin {
        let (_, row) = &ROWS[self as usize];
        row
    }
}

impl Builtin {
    /// Whether it means anything for this family.
    pub fn suits(&self, family: FamilyWord) -> bool {
        self.fits(family.name())
    }
}

pub(super) const ROWS: &[(FamilyWord, Builtin)] = &[
    (
        FamilyWord::Perm,
        Family
            .row(
                "perm",
                "perm S | perm k of S",
                "The orders of all the items, or of k of them.",
                r#"perm "BANANA""#,
            )
            .also(&["permutations"])
            .inserts("perm <S>"),
    ),
    (
        FamilyWord::Choose,
        Family
            .row(
                "choose",
                "choose k of S [with repeats]",
                "The selections of k items, where order does not matter.",
                "choose 2 of {ann, bob, cy}",
            )
            .also(&["combinations"])
            .inserts("choose <k> of <S>"),
    ),
    (
        FamilyWord::Subsets,
        Family
            .row(
                "subsets",
                "subsets S",
                "The selections of any size, the empty one included.",
                "subsets 1..4",
            )
            .inserts("subsets <S>"),
    ),
    (
        FamilyWord::Words,
        Family
            .row(
                "words",
                "words n of S",
                "The sequences of n items, using any item any number of times.",
                r#"words 3 of "AB""#,
            )
            .inserts("words <n> of <S>"),
    ),
    (
        FamilyWord::Dice,
        Family
            .row(
                "dice",
                "dice 3d6 | dice 2d6 + d8 | dice n of SIDES",
                "The rolls of several dice that can be told apart.",
                "dice 2d6 where sum = 7",
            )
            .inserts("dice <2d6>"),
    ),
    (
        FamilyWord::Coins,
        Family
            .row(
                "coins",
                "coins n",
                "The results of n tosses, each H or T.",
                "coins 4 where count(heads) = 2",
            )
            .inserts("coins <n>"),
    ),
    (
        FamilyWord::Numbers,
        Family
            .row(
                "numbers",
                "numbers A..B",
                "The whole numbers in a range, whose entries are their digits.",
                "numbers 100..999 where unique",
            )
            .inserts("numbers <A>..<B>"),
    ),
    (
        FamilyWord::Tuples,
        Family
            .row(
                "tuples",
                "tuples x in A, y in B",
                "The ways to pick one item for each name.",
                "tuples x in 1..4, y in 1..4 where x < y",
            )
            .inserts("tuples <x> in <A>, <y> in <B>"),
    ),
    (
        FamilyWord::Solutions,
        Family
            .row(
                "solutions",
                "solutions SUM = N",
                "The solutions in non-negative integers of a linear equation, or of one with \
                 `<=` or `<`.",
                "solutions x + 2y + z = 10",
            )
            .inserts("solutions <x + y> = <N>"),
    ),
    (
        FamilyWord::Compositions,
        Family
            .row(
                "compositions",
                "compositions n [into k]",
                "The sums of positive parts that make n, where order matters.",
                "compositions 5 into 2",
            )
            .inserts("compositions <n>"),
    ),
    (
        FamilyWord::Partitions,
        Family
            .row(
                "partitions",
                "partitions n [into k]",
                "The sums of positive parts that make n, where order does not matter.",
                "partitions 6",
            )
            .inserts("partitions <n>"),
    ),
    (
        FamilyWord::Distribute,
        Family
            .row(
                "distribute",
                "distribute S [identical] into BOXES [identical]",
                "The ways to put each item in one box; boxes may stay empty.",
                "distribute 5 identical into {ann, bob}",
            )
            .inserts("distribute <S> into <BOXES>"),
    ),
    (
        FamilyWord::Groups,
        Family
            .row(
                "groups",
                "groups S [into k]",
                "The ways to split the items into unnamed groups, none of them empty.",
                "groups 4 into 2",
            )
            .inserts("groups <S>"),
    ),
    (
        FamilyWord::Functions,
        Family
            .row(
                "functions",
                "functions A -> B",
                "The ways to give each item of A a value in B.",
                "functions 1..4 -> {a, b} where onto",
            )
            .inserts("functions <A> -> <B>"),
    ),
    (
        FamilyWord::Necklaces,
        Family
            .row(
                "necklaces",
                "necklaces n of S | necklaces S",
                "Rings of n beads, or of exactly the beads in S, that are the same when turned.",
                r#"necklaces 6 of "AB""#,
            )
            .inserts("necklaces <n> of <S>"),
    ),
    (
        FamilyWord::Bracelets,
        Family
            .row(
                "bracelets",
                "bracelets n of S | bracelets S",
                "Rings of n beads, or of exactly the beads in S, that are the same when turned \
                 or flipped.",
                "bracelets {red: 4, blue: 3}",
            )
            .inserts("bracelets <n> of <S>"),
    ),
    (
        FamilyWord::Colorings,
        Family
            .row(
                "colorings",
                "colorings G with S",
                "The ways to give each vertex of a graph a colour, so that neighbours differ.",
                "colorings cycle(5) with 3",
            )
            .also(&["colourings"])
            .inserts("colorings <G> with <S>"),
    ),
    (
        FamilyWord::Subgraphs,
        Family
            .row(
                "subgraphs",
                "subgraphs G",
                "The sets of a graph's edges. Every vertex stays.",
                "subgraphs cycle(4) where connected",
            )
            .inserts("subgraphs <G>"),
    ),
    (
        FamilyWord::Graphs,
        Family
            .row(
                "graphs",
                "graphs n",
                "The graphs on the vertices 1 to n.",
                "graphs 4 where connected",
            )
            .inserts("graphs <n>"),
    ),
    (
        FamilyWord::Trees,
        Family
            .row(
                "trees",
                "trees G",
                "The spanning trees of a graph.",
                "trees complete(4)",
            )
            .inserts("trees <G>"),
    ),
    (
        FamilyWord::Matchings,
        Family
            .row(
                "matchings",
                "matchings G",
                "The sets of a graph's edges in which no two meet.",
                "matchings cycle(6)",
            )
            .inserts("matchings <G>"),
    ),
    (
        FamilyWord::Orders,
        Family
            .row(
                "orders",
                "orders G",
                "The orders of a digraph's vertices that put each arc's tail before its head.",
                "orders digraph(u, v in 1..6: u divides v)",
            )
            .inserts("orders <G>"),
    ),
    (
        FamilyWord::Paths,
        Family
            .row(
                "paths",
                "paths PIECE FROM -> TO [on BOARD] [avoid SQUARES] [via SQUARES] [LENGTH]",
                "The routes of a piece between two squares: the shortest, unless a length is \
                 given.",
                "paths king a4 -> d4 on 8x8",
            )
            .inserts("paths <king> <a1> -> <h8>"),
    ),
    (
        FamilyWord::Tours,
        Family
            .row(
                "tours",
                "tours PIECE [from SQUARE] [on BOARD] [avoid SQUARES] [closed]",
                "The routes that land on every free square once.",
                "tours knight on 3x4",
            )
            .inserts("tours <knight> on <5x5>"),
    ),
    (
        FamilyWord::Place,
        Family
            .row(
                "place",
                "place [N] PIECES [on BOARD] [avoid SQUARES]",
                "The ways to set out identical pieces so that no two attack each other.",
                "place 6 queens on 6x6",
            )
            .inserts("place <8> <queens> on <8x8>"),
    ),
    (
        FamilyWord::Tilings,
        Family
            .row(
                "tilings",
                "tilings TILES [on BOARD] [avoid SQUARES]",
                "The ways to cover a board exactly, by `dominoes` or by drawn tiles such as \
                 `\"##/#.\"`.",
                "tilings dominoes on 4x4",
            )
            .inserts("tilings dominoes on <4x4>"),
    ),
    (
        FamilyWord::Grids,
        Family
            .row(
                "grids",
                "grids WxH of S",
                "The ways to put an item in each cell of a grid, row by row from the top.",
                "grids 3x3 of {0, 1} where all(r in rows: sum(r) = 1)",
            )
            .inserts("grids <3x3> of <S>"),
    ),
    (
        FamilyWord::Venn,
        Family
            .row(
                "venn",
                "venn N into SETS",
                "The ways to give each region of a Venn diagram a size, N in all.",
                "venn 30 into {tea, coffee} where count(tea and not coffee) = 12",
            )
            .inserts("venn <N> into <SETS>"),
    ),
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_word_finds_its_own_row() {
        for (word, row) in ROWS {
            assert_eq!(word.row(), row);
            assert_eq!(format!("{word:?}").to_lowercase(), row.name);
        }
    }
}
