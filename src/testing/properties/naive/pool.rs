//! Random collections, in each of the ways that one can be written.

use itertools::Itertools;

use super::{Alphabet, Chance, Entry};

#[derive(Clone, Default)]
pub struct Pool {
    pub text: String,
    /// Every copy, as written.
    pub written: Vec<Entry>,
    pub alphabet: Alphabet,
    /// The kinds that have a name, with their items.
    pub kinds: Vec<(&'static str, Vec<Entry>)>,
    pub is_string: bool,
}

fn names(names: impl IntoIterator<Item = impl ToString>) -> Alphabet {
    Alphabet::Names(names.into_iter().map(|name| name.to_string()).collect())
}

impl Pool {
    pub fn any(chance: &Chance, size: usize) -> Pool {
        match chance.below(12) {
            0 | 1 => Pool::string(
                &(0..size)
                    .map(|_| chance.pick(&['A', 'B', 'E', 'N']))
                    .join(""),
            ),
            2 => {
                let digits = (0..size).map(|_| chance.between(0, 3)).collect_vec();
                Pool {
                    is_string: true,
                    ..Pool::numbers(format!("\"{}\"", digits.iter().join("")), digits)
                }
            }
            3 => {
                let numbers = (0..size).map(|_| chance.between(1, 4)).collect_vec();
                Pool::numbers(Alphabet::Numbers.braces(&numbers), numbers)
            }
            4 | 5 if size > 0 => Pool::colours(
                (0..size)
                    .map(|_| chance.below(3))
                    .counts()
                    .into_values()
                    .sorted(),
            ),
            _ => Pool::without_copies(chance, size),
        }
    }

    pub fn without_copies(chance: &Chance, size: usize) -> Pool {
        let count = size as i64;
        let all = (0..size as i64).collect_vec();
        let named = |text, alphabet| Pool {
            text,
            written: all.clone(),
            alphabet,
            ..Pool::default()
        };
        match chance.below(14) {
            0 | 1 => {
                let low = chance.between(-2, 4);
                Pool::numbers(
                    format!("({low}..{})", low + count - 1),
                    (low..low + count).collect(),
                )
            }
            2 => {
                let numbers = chance.shuffled(0..=12)[..size].to_vec();
                Pool::numbers(Alphabet::Numbers.braces(&numbers), numbers)
            }
            3 => Pool::string(&chance.shuffled("ABCDEIKMO".chars())[..size].iter().join("")),
            4 => {
                let guests = names(["zoe", "ann", "kim", "bob", "tom", "eve", "dan", "liz", "cy"]);
                named(guests.braces(&all), guests)
            }
            5 | 6 if size > 1 => {
                let men = chance.between(1, count - 1);
                let guests = (1..=men)
                    .map(|at| format!("men{at}"))
                    .chain((1..=count - men).map(|at| format!("women{at}")));
                let pool = named(
                    format!("{{men: {men} distinct, women: {} distinct}}", count - men),
                    names(guests),
                );
                Pool {
                    kinds: vec![
                        ("men", (0..men).collect()),
                        ("women", (men..count).collect()),
                    ],
                    ..pool
                }
            }
            7 if size > 2 => {
                let mixed = names(["3", "5", "zoe", "ann", "kim", "bob", "tom", "eve", "dan"]);
                let written = [&all[2..], &[1, 0]].concat();
                Pool {
                    text: mixed.braces(&written),
                    written,
                    alphabet: mixed,
                    ..Pool::default()
                }
            }
            10 if size == 4 => named(
                "(dice 2d2)".to_owned(),
                names(["[1, 1]", "[1, 2]", "[2, 1]", "[2, 2]"]),
            ),
            8 | 9 => Pool::numbers(format!("1..{size}"), (1..=count).collect()),
            _ => Pool::numbers(size.to_string(), (1..=count).collect()),
        }
    }

    pub fn numbers(text: String, written: Vec<Entry>) -> Pool {
        Pool {
            text,
            written,
            ..Pool::default()
        }
    }

    pub fn string(letters: &str) -> Pool {
        let sorted = letters.chars().sorted().dedup().collect_vec();
        let entry = |letter| {
            sorted
                .iter()
                .position(|other| *other == letter)
                .map(|at| at as Entry)
        };
        let (vowels, consonants) =
            (0..sorted.len() as Entry).partition(|at| "AEIOU".contains(sorted[*at as usize]));
        Pool {
            text: format!("\"{letters}\""),
            written: letters.chars().filter_map(entry).collect(),
            alphabet: names(&sorted),
            kinds: vec![("vowels", vowels), ("consonant", consonants)],
            is_string: true,
        }
    }

    /// So many copies of each of up to three colours.
    pub fn colours(copies: impl IntoIterator<Item = usize>) -> Pool {
        let colours = ["red", "blue", "green"];
        let copies = copies.into_iter().collect_vec();
        Pool {
            text: format!(
                "{{{}}}",
                colours
                    .iter()
                    .zip(&copies)
                    .map(|(name, n)| format!("{name}: {n}"))
                    .join(", ")
            ),
            written: (0..)
                .zip(&copies)
                .flat_map(|(colour, copies)| vec![colour; *copies])
                .collect(),
            alphabet: names(colours),
            ..Pool::default()
        }
    }

    /// The cards from this face up.
    pub fn cards(lowest: i64) -> Pool {
        let written = (0..52).filter(|card| card % 13 + 2 >= lowest).collect_vec();
        let those =
            |test: fn(Entry) -> bool| written.iter().copied().filter(|card| test(*card)).collect();
        let kinds = vec![
            ("aces", those(|card| card % 13 == 12)),
            ("kings", those(|card| card % 13 == 11)),
            ("hearts", those(|card| card / 13 == 2)),
            ("spade", those(|card| card / 13 == 3)),
            (
                "{queens, clubs}",
                those(|card| card % 13 == 10 || card / 13 == 0),
            ),
        ];
        let text = format!("{{c in deck: face(c) >= {lowest}}}");
        Pool {
            text,
            written,
            alphabet: Alphabet::Cards,
            kinds,
            is_string: false,
        }
    }

    /// One copy of each, in item order.
    pub fn items(&self) -> Vec<Entry> {
        self.written.iter().copied().sorted().dedup().collect()
    }
}
