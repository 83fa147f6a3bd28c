//! Conditions in which one measure feeds another, or a binder's body looks back at the member.

use itertools::Itertools;

use super::lists::Passes;
use super::quantities::occurrences;
use super::{Entry, Maker, Member, Phrase, Quantity, Test, counting, of_entries, pairs, phrase};
use crate::testing::properties::naive::copies;

/// A list of some of the entries.
type Entries = Phrase<Member, Vec<Entry>>;

type OrderTest = fn(&[i128]) -> bool;
type PlaceTest = Box<dyn Fn(&[Entry], usize) -> bool>;

/// The entry at a position from 1, or from the end if that is negative.
pub fn at<T: Copy>(it: &[T], position: i64) -> Option<T> {
    let place = if position < 0 {
        it.len() as i64 + position
    } else {
        position - 1
    };
    it.get(usize::try_from(place).ok()?).copied()
}

fn place_of(it: &[Entry], item: Entry) -> Option<i128> {
    it.iter()
        .position(|entry| *entry == item)
        .map(|place| place as i128 + 1)
}

impl Maker<'_> {
    pub(super) fn entries(&self) -> Entries {
        match self.chance.below(6) {
            0 => of_entries("it", <[Entry]>::to_vec),
            1 => of_entries("reverse(it)", |it| it.iter().rev().copied().collect()),
            2 => of_entries("sorted(it)", |it| it.iter().copied().sorted().collect()),
            _ => {
                let (low, high) = (self.chance.below(3), self.chance.below(self.longest + 2));
                let text = format!("it[{}..{high}]", low + 1);
                of_entries(text, move |it| {
                    it.iter().copied().take(high).skip(low).collect()
                })
            }
        }
    }

    /// One entry, found by what it is or by another entry.
    fn found_entry(&self) -> Phrase<Member, Option<Entry>> {
        match self.chance.below(6) {
            0 => of_entries("max", |it| it.iter().copied().max()),
            1 => of_entries("min", |it| it.iter().copied().min()),
            2 if self.is_numeric() => of_entries("it[first]", |it| at(it, *it.first()?)),
            3 => {
                let list = self.entries();
                let position = self.chance.pick(&[1, 2, 3, -1, -2]);
                phrase(format!("{list}[{position}]"), move |it| {
                    at(&list.of(it), position)
                })
            }
            _ => self.entry(),
        }
    }

    pub(super) fn compound_measure(&self) -> Option<Quantity> {
        let entry = self.found_entry();
        let list = self.entries();
        Some(match self.chance.below(13) {
            0 => phrase(format!("count({entry})"), move |it: &Member| {
                Some(copies(&it.entries, entry.of(it)?) as i128)
            }),
            1 => phrase(format!("pos({entry})"), move |it: &Member| {
                place_of(&it.entries, entry.of(it)?)
            }),
            2 | 3 if self.is_numeric() => {
                phrase(entry.text.clone(), move |it| entry.of(it).map(i128::from))
            }
            4 if self.has_digits() => phrase(format!("value({list})"), move |it| {
                list.of(it).iter().join("").parse().ok()
            }),
            5 => {
                let kind = self.kind()?;
                phrase(format!("count({kind}, {list})"), move |it| {
                    Some(list.of(it).iter().filter(|entry| kind.of(entry)).count() as i128)
                })
            }
            6 => {
                let test = self.entry_test()?;
                let text = format!("size({{u in it: {}}})", test.about("u", ""));
                counting(text, move |it| {
                    it.iter().filter(|entry| test.of(entry)).count()
                })
            }
            7 => of_entries("max(u in it: count(u))", |it| {
                it.iter().map(|u| copies(it, *u) as i128).max()
            }),
            8 => counting("sum(u in it: count(u))", |it| {
                it.iter().map(|u| copies(it, *u)).sum()
            }),
            9 => counting(
                "sum(i in 1..size - 1: if it[i] > it[i + 1] then i else 0)",
                |it| (1..it.len()).filter(|i| it[i - 1] > it[*i]).sum(),
            ),
            10 => phrase(format!("distinct({list})"), move |it| {
                Some(list.of(it).iter().unique().count() as i128)
            }),
            11 => {
                let numbers = self.numbers()?;
                let position = self.chance.pick(&[-1, -1, -2]);
                phrase(format!("{numbers}[{position}]"), move |it| {
                    at(&numbers.of(it), position)
                })
            }
            12 => {
                let numbers = self.numbers()?;
                let wanted = i128::from(self.chance.between(0, 3));
                phrase(format!("count({wanted}, {numbers})"), move |it| {
                    Some(
                        numbers
                            .of(it)
                            .iter()
                            .filter(|number| **number == wanted)
                            .count() as i128,
                    )
                })
            }
            _ => return None,
        })
    }

    pub(super) fn compound_test(&self) -> Option<Test> {
        let alphabet = &self.family.alphabet;
        let list = self.entries();
        let item = *self.chance.try_pick(&self.items)?;
        let written = alphabet.write(item);
        Some(match self.chance.below(14) {
            0 => phrase(format!("{written} in {list}"), move |it| {
                list.of(it).contains(&item)
            }),
            1 if self
                .family
                .members
                .iter()
                .all(|member| !member.entries.is_empty()) =>
            {
                of_entries(format!("{written} not in {{first, last}}"), move |it| {
                    item != it[0] && item != it[it.len() - 1]
                })
            }
            2 => {
                let wanted = self.typical(&list)?;
                phrase(format!("{list} = {}", alphabet.list(&wanted)), move |it| {
                    list.of(it) == wanted
                })
            }
            3 => {
                let other = self.entries();
                phrase(format!("{list} != {other}"), move |it| {
                    list.of(it) != other.of(it)
                })
            }
            4 => {
                let ring = self.ring()?;
                let other = *self.chance.try_pick(&self.items)?;
                let text = format!("({written}, {}) in pairs", alphabet.write(other));
                of_entries(text, move |it| pairs(it, ring).contains(&(item, other)))
            }
            5 | 6 => {
                let (name, holds) = self.order_test();
                phrase(format!("{name}({list})"), move |it| {
                    holds(&list.of(it).into_iter().map(i128::from).collect_vec())
                })
            }
            7 | 8 => {
                let numbers = self.numbers()?;
                let (name, holds) = self.order_test();
                phrase(format!("{name}({numbers})"), move |it| {
                    holds(&numbers.of(it))
                })
            }
            9 => {
                let numbers = self.numbers()?;
                let wanted = i128::from(self.chance.between(0, 3));
                let text = self.chance.pick(&[
                    format!("{wanted} in {numbers}"),
                    format!("has({wanted}, {numbers})"),
                ]);
                phrase(text, move |it| numbers.of(it).contains(&wanted))
            }
            10 => {
                let numbers = self.numbers()?;
                phrase(format!("all(odd, {numbers})"), move |it| {
                    numbers.of(it).iter().all(|number| number % 2 != 0)
                })
            }
            11 => {
                let (one, other) = (self.numbers()?, self.numbers()?);
                phrase(format!("{one} = {other}"), move |it| {
                    one.of(it) == other.of(it)
                })
            }
            12 => {
                let one = self.found_entry();
                let other = self.found_entry();
                let (sign, holds) = self.relation();
                phrase(format!("{one} {sign} {other}"), move |it| {
                    one.of(it)
                        .zip(other.of(it))
                        .is_some_and(|(a, b)| holds(a.into(), b.into()))
                })
            }
            _ => {
                let kind = self.kind()?;
                phrase(format!("all({kind}, {list})"), move |it| {
                    list.of(it).iter().all(|entry| kind.of(entry))
                })
            }
        })
    }

    /// A test that takes any list.
    fn order_test(&self) -> (&'static str, fn(&[i128]) -> bool) {
        let tests: [(_, OrderTest); 6] = [
            ("increasing", |it| it.is_sorted_by(|a, b| a < b)),
            ("decreasing", |it| it.is_sorted_by(|a, b| a > b)),
            ("nondecreasing", |it| it.is_sorted()),
            ("nonincreasing", |it| it.iter().rev().is_sorted()),
            ("palindrome", |it| it.iter().eq(it.iter().rev())),
            ("unique", |it| it.iter().all_unique()),
        ];
        self.chance.pick(&tests)
    }

    pub(super) fn compound_passes(&self) -> Option<Passes> {
        let (sign, holds) = self.relation();
        let small = self.chance.below(3);
        let compare = move |a: Entry, b: Entry| holds(a.into(), b.into());
        let is_often = move |times: usize| holds(times as i128, small as i128);
        let places = self.places(0);
        let some = self.several(&self.items);
        let named = self.family.alphabet.braces(&some);
        let each_place = |body: String, test: PlaceTest| {
            of_entries(format!("i in {places}: {body}"), move |it| {
                (0..it.len()).map(|i| test(it, i)).collect()
            })
        };
        Some(match self.chance.below(15) {
            0 | 1 => {
                let entry = self.found_entry();
                phrase(format!("u in it: u {sign} {entry}"), move |it: &Member| {
                    it.entries
                        .iter()
                        .map(|u| entry.of(it).is_some_and(|other| compare(*u, other)))
                        .collect()
                })
            }
            2 if self.is_numeric() => {
                of_entries(format!("u in it: u * size {sign} sum"), move |it| {
                    it.iter()
                        .map(|u| compare(u * it.len() as i64, it.iter().sum()))
                        .collect()
                })
            }
            3 => of_entries(format!("u in it: count(u) {sign} {small}"), move |it| {
                it.iter().map(|u| is_often(copies(it, *u))).collect()
            }),
            4 => of_entries(
                format!("k in {named}: count(k) {sign} {small}"),
                move |it| some.iter().map(|k| is_often(copies(it, *k))).collect(),
            ),
            5 => {
                let ring = self.ring()?;
                of_entries(format!("k in {named}: contains([k, k])"), move |it| {
                    some.iter()
                        .map(|k| occurrences(it, &[*k, *k], ring) > 0)
                        .collect()
                })
            }
            6 if self.is_numeric() => of_entries(
                format!("k in 1..{}: pos(k) {sign} pos(k + 1)", small + 1),
                move |it| {
                    let in_order = |k| {
                        place_of(it, k)
                            .zip(place_of(it, k + 1))
                            .is_some_and(|(a, b)| holds(a, b))
                    };
                    (1..=small as i64 + 1).map(in_order).collect()
                },
            ),
            7 if self.is_numeric() => of_entries(format!("u in it: has(u + {small})"), move |it| {
                it.iter()
                    .map(|u| it.contains(&(u + small as i64)))
                    .collect()
            }),
            8 if self.is_numeric() => each_place(
                format!("it[it[i]] {sign} i"),
                Box::new(move |it, i| {
                    at(it, it[i]).is_some_and(|entry| compare(entry, i as i64 + 1))
                }),
            ),
            9 => each_place(
                format!("it[i] {sign} it[size + 1 - i]"),
                Box::new(move |it, i| compare(it[i], it[it.len() - 1 - i])),
            ),
            10 => each_place(
                format!("all(j in 1..i - 1: it[j] {sign} it[i])"),
                Box::new(move |it, i| it[..i].iter().all(|earlier| compare(*earlier, it[i]))),
            ),
            11 => each_place(
                "it[i] = max(it[1..i])".to_owned(),
                Box::new(|it, i| it[..i].iter().all(|earlier| *earlier <= it[i])),
            ),
            12 => {
                let kind = self.kind()?;
                each_place(
                    format!("2 * count({kind}, it[1..i]) {sign} i"),
                    Box::new(move |it, i| {
                        compare(
                            2 * it[..=i].iter().filter(|entry| kind.of(entry)).count() as i64,
                            i as i64 + 1,
                        )
                    }),
                )
            }
            13 => of_entries(
                format!("i in 2..size - 1: it[i - 1] < it[i] {sign} it[i + 1]"),
                move |it| {
                    it.windows(3)
                        .map(|three| three[0] < three[1] && compare(three[1], three[2]))
                        .collect()
                },
            ),
            14 => of_entries(
                format!("i in {}: (it[i] < it[i + 1]) = odd(i)", self.places(1)),
                |it| {
                    (1..it.len())
                        .map(|i| (it[i - 1] < it[i]) == (i % 2 == 1))
                        .collect()
                },
            ),
            _ => return None,
        })
    }
}
