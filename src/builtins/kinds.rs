//! The named kinds that an entry can be tested against.

use super::row::Builtin;
use super::row::Category::Kind;

pub(super) const ROWS: &[Builtin] = &[
    Kind.row(
        "even",
        "even",
        "The integers that 2 divides.",
        "dice 2d6 where sum in even",
    )
    .also(&["evens"]),
    Kind.row(
        "odd",
        "odd",
        "The integers that 2 does not divide.",
        "perm 5 where apart(odd)",
    )
    .also(&["odds"]),
    Kind.row(
        "prime",
        "prime",
        "The integers above 1 whose only divisors are 1 and themselves.",
        "count(prime, 1..100)",
    )
    .also(&["primes"]),
    Kind.row(
        "composite",
        "composite",
        "The integers above 1 that are not prime.",
        "count(composite, 1..100)",
    )
    .also(&["composites"]),
    Kind.row(
        "square",
        "square",
        "The squares of integers.",
        "count(square, 50..250)",
    )
    .also(&["squares"]),
    Kind.row(
        "integer",
        "integer",
        "The numbers that have no fractional part.",
        "dice 2d6 where first / last in integer",
    )
    .also(&["integers"]),
    Kind.row(
        "vowel",
        "vowel",
        "The letters A, E, I, O and U, in either case.",
        r#"perm "ORANGE" where first in vowel"#,
    )
    .also(&["vowels"]),
    Kind.row(
        "consonant",
        "consonant",
        "The letters that are not vowels, in either case.",
        r#"perm "ORANGE" where last in consonant"#,
    )
    .also(&["consonants"]),
    Kind.row(
        "hearts",
        "hearts",
        "The 13 cards from 2H to AH.",
        "choose 2 of deck where all(hearts)",
    )
    .also(&["heart"]),
    Kind.row(
        "spades",
        "spades",
        "The 13 cards from 2S to AS.",
        "choose 2 of deck where has(spades)",
    )
    .also(&["spade"]),
    Kind.row(
        "clubs",
        "clubs",
        "The 13 cards from 2C to AC.",
        "choose 2 of deck where has(clubs)",
    )
    .also(&["club"]),
    Kind.row(
        "diamonds",
        "diamonds",
        "The 13 cards from 2D to AD.",
        "choose 2 of deck where has(diamonds)",
    )
    .also(&["diamond"]),
    Kind.row(
        "aces",
        "aces",
        "The ace of each suit.",
        "choose 5 of deck where count(aces) = 2",
    )
    .also(&["ace"]),
    Kind.row(
        "kings",
        "kings",
        "The king of each suit.",
        "choose 2 of deck where has(kings)",
    )
    .also(&["king"]),
    Kind.row(
        "queens",
        "queens",
        "The queen of each suit.",
        "choose 2 of deck where has(queens)",
    )
    .also(&["queen"]),
    Kind.row(
        "jacks",
        "jacks",
        "The jack of each suit.",
        "choose 2 of deck where has(jacks)",
    )
    .also(&["jack"]),
    Kind.row(
        "heads",
        "heads",
        "The H of a coin.",
        "coins 3 where count(heads) = 2",
    )
    .also(&["head"]),
    Kind.row(
        "tails",
        "tails",
        "The T of a coin.",
        "coins 3 where has(tails)",
    )
    .also(&["tail"]),
];
