//! What may stand at the cursor, which `|` marks.

use itertools::Itertools;

use super::{check, outline};
use crate::syntax::{Expected, expected_at};

fn at_mark(marked: &str) -> Expected {
    expected_at(
        &marked.replace('|', ""),
        marked.find('|').expect("a mark"),
        &|name| name == "subsets",
    )
}

/// The keywords, but for the operators that can follow any operand. `…` is an operand.
fn offers(rows: &[(&str, &str)]) {
    let operators = [
        "mod", "choose", "not", "divides", "and", "or", "implies", "in",
    ];
    check(rows, |marked| {
        let Expected { words, operand, .. } = at_mark(marked);
        let words = words
            .into_iter()
            .filter(|word| !operators.contains(word))
            .sorted();
        if operand {
            "…".to_owned()
        } else {
            words.into_iter().join(" ")
        }
    });
}

fn knows(rows: &[(&str, &str)]) {
    check(rows, |marked| {
        let Expected { locals, base, .. } = at_mark(marked);
        locals
            .iter()
            .map(|name| &**name)
            .chain(base.map(|base| outline::base(&base).0))
            .join(" ")
    });
}

#[test]
fn keywords() {
    offers(&[
        (
            "paths |",
            "bishop king knight lattice leaper queen rook steps wazir",
        ),
        (
            "paths k|n a1 -> b2",
            "bishop king knight lattice leaper queen rook steps wazir",
        ),
        (
            "paths king a1 -> b2 |",
            "any avoid by for limit on skip up via where within",
        ),
        (
            "paths king a1 -> b2 on 8x8 avoid c3 any length |",
            "by for limit skip up via where",
        ),
        (
            "tours king from a1 closed |",
            "avoid by for limit on skip up where",
        ),
        ("place 8 |", "bishops kings knights queens rooks stones"),
        ("choose 2 |", "of"),
        ("choose 2 of 5 with |", "repeats"),
        ("perm 3 limit 2 |", "by for skip"),
        ("(perm 3 where a\n |", "by limit skip where"),
        (
            "perm 3 up to |",
            "cube reflection relabeling rotation symmetry",
        ),
        ("perm 3 up to rotation and |", "reflection relabeling"),
        ("prob F where a |", "by for given limit skip where"),
        (
            "sample F where a s|",
            "by for limit seed skip where without",
        ),
        (
            "1 $ (\nperm 3; tilings |",
            "dominoes pentominoes tetrominoes trominoes",
        ),
    ]);
}

#[test]
fn operands() {
    offers(&[
        ("|", "…"),
        ("1\n|", "…"),
        ("perm |", "…"),
        ("perm 3 where has(|", "…"),
        ("1 +|", "…"),
        ("let |", ""),
        (r#""a |b""#, ""),
        (r#""a |"#, ""),
        ("1 # a|", ""),
        ("1|2", ""),
        ("$ + |", ""),
    ]);
}

#[test]
fn names_and_bases() {
    knows(&[
        ("let f(n, k) = sum(i in 3: |", "i k n"),
        ("sum(i in 3: i) + |", ""),
        ("perm | for n in 3, (a, b) in L", "b a n"),
        ("tuples x in A, y in |", "x"),
        ("tuples x in A where all(i in 3: |)", "i x tuples"),
        ("perm {ann} where a where |", "ann perm"),
        ("perm 3 where (coins 2 where |)", "coins"),
        ("perm 3 where (coins 2) = |", "perm"),
        ("perm 3 where a limit |", ""),
        ("let F = 1; F by |", "given"),
        ("prob dice 2d6 where a given |", "dice"),
    ]);
}

#[test]
fn a_family_is_offered_only_where_it_could_start() {
    let has = |marked, word| at_mark(marked).words.contains(&word);
    assert!(has("|", "let") && has("|", "perm") && has("list |", "perm") && has("perm (|", "perm"));
    assert!(!has("list |", "let") && !has("perm |", "perm") && !has("|", "subsets"));
    assert!(!has("let words = 1; |", "words"));
}
