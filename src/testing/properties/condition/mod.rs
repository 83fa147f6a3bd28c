//! Random expressions about a member, each as the text of a query and as a closure written from its
//! definition.

mod boxes;
mod cells;
mod compound;
mod graphs;
mod grids;
mod kinds;
mod lists;
mod quantities;
mod squares;
mod truths;

use std::fmt;
use std::rc::Rc;

use itertools::Itertools;

use super::chance::Chance;
use super::naive::{Alphabet, Entry, Family, Member, Neighbours};

/// What every query may call.
pub const DEFINITIONS: &str = "let folded(n, edge) = if n > edge then 2 * edge - n else n";

/// Something that can be written in a query, and worked out for a `Subject`.
pub struct Phrase<Subject: ?Sized, T> {
    text: String,
    meaning: Rc<dyn Fn(&Subject) -> T>,
}

pub type Test = Phrase<Member, bool>;
/// None where it does not exist.
pub type Quantity = Phrase<Member, Option<i128>>;
/// What a row of `by` is sorted by, and how it is printed.
pub type Key = Phrase<Member, Option<(Vec<i128>, String)>>;
type Numbers = Phrase<Member, Vec<i128>>;
type Kind = Phrase<Entry, bool>;

fn phrase<S: ?Sized, T>(text: impl ToString, meaning: impl Fn(&S) -> T + 'static) -> Phrase<S, T> {
    Phrase {
        text: text.to_string(),
        meaning: Rc::new(meaning),
    }
}

/// A phrase about the entries alone.
fn of_entries<T>(
    text: impl ToString,
    meaning: impl Fn(&[Entry]) -> T + 'static,
) -> Phrase<Member, T> {
    phrase(text, move |member: &Member| meaning(&member.entries))
}

/// A quantity that counts something, and so always exists.
fn counting(text: impl ToString, count: impl Fn(&[Entry]) -> usize + 'static) -> Quantity {
    of_entries(text, move |it| Some(count(it) as i128))
}

impl<S: ?Sized, T> Phrase<S, T> {
    pub fn of(&self, subject: &S) -> T {
        (self.meaning)(subject)
    }
}

impl<S: ?Sized, T> fmt::Display for Phrase<S, T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.text)
    }
}

/// Makes phrases for one family. A method that gives none drew something that has no meaning for
/// it.
pub struct Maker<'a> {
    family: &'a Family,
    chance: &'a Chance,
    /// Entries that a condition may name.
    items: Vec<Entry>,
    longest: usize,
}

fn persist<T>(attempt: impl Fn() -> Option<T>) -> T {
    std::iter::repeat_with(attempt)
        .flatten()
        .next()
        .expect("an endless supply")
}

impl<'a> Maker<'a> {
    pub fn new(family: &'a Family, chance: &'a Chance) -> Maker<'a> {
        let seen = || {
            family
                .members
                .iter()
                .flat_map(|member| member.entries.clone())
                .sorted()
                .dedup()
                .collect()
        };
        let items = family.pool.as_ref().map_or_else(seen, |pool| pool.items());
        let longest = family
            .members
            .iter()
            .map(|member| member.entries.len())
            .max()
            .unwrap_or(2);
        Maker {
            family,
            chance,
            items,
            longest,
        }
    }

    /// Mostly of one measure or two, since those are what the special routes take.
    pub fn condition(&self) -> Test {
        if self.family.grid.is_some() && self.chance.one_in(2) {
            return persist(|| self.rules_of_a_grid());
        }
        let parts = self.chance.pick(&[1, 1, 1, 1, 1, 2, 2, 2, 2, 3, 4]);
        match self.chance.one_in(4).then(|| self.staple()).flatten() {
            Some(staple) if parts == 1 => staple,
            Some(staple) => {
                let rest = self.joined(parts - 1);
                phrase(format!("{staple} and ({rest})"), move |it| {
                    staple.of(it) && rest.of(it)
                })
            }
            None => self.joined(parts),
        }
    }

    /// A test that some route is made for, or that narrows the family. By chance alone they are too
    /// rare.
    fn staple(&self) -> Option<Test> {
        if !self.family.counts.is_empty() {
            let count = self.measure()?;
            let value = self.typical(&count)??;
            let text = format!("{count} = {value}");
            return Some(phrase(text, move |it| count.of(it) == Some(value)));
        } else if self.family.has_cycles && self.is_numeric() && self.chance.one_in(2) {
            return self.test_of_cells();
        } else if self.family.pool.is_none() && self.is_numeric() && self.chance.one_in(2) {
            return self.chain();
        }
        let openings: &[&str] = match self.family {
            Family {
                has_cycles: true, ..
            } => &[
                "cycles",
                "cycletype",
                "fixed",
                "descents",
                "inversions",
                "palindrome",
            ],
            Family {
                is_sequence: true, ..
            } => &[
                "palindrome",
                "palindrome",
                "inversions",
                "unique",
                "distinct ",
                "onto",
                "nondec",
            ],
            Family {
                alphabet: Alphabet::Squares | Alphabet::Points,
                ..
            } => &["has(", "any((u, v)", "all((u, v)", "size "],
            _ => &[
                "palindrome",
                "size ",
                "size ",
                "max ",
                "min ",
                "unique",
                "has(",
                "increasing",
            ],
        };
        let opening = self.chance.pick(openings);
        let attempt = || {
            if self.chance.one_in(2) {
                self.test()
            } else {
                Some(self.bounded(self.measure()?))
            }
        };
        std::iter::repeat_with(attempt)
            .take(1000)
            .flatten()
            .find(|test| test.text.starts_with(opening))
    }

    fn joined(&self, parts: usize) -> Test {
        if parts == 1 {
            let test = self.telling_test();
            return if self.chance.one_in(6) {
                phrase(format!("not {test}"), move |it| !test.of(it))
            } else {
                test
            };
        }
        let left = self.chance.below(parts - 1) + 1;
        let [a, b] = [left, parts - left].map(|parts| match self.joined(parts) {
            test if parts > 1 => Phrase {
                text: format!("({test})"),
                ..test
            },
            test => test,
        });
        match self.chance.below(12) {
            0..=2 => phrase(format!("{a} or {b}"), move |it| a.of(it) || b.of(it)),
            3 => phrase(format!("{a} implies {b}"), move |it| !a.of(it) || b.of(it)),
            4 => phrase(format!("({a}) = ({b})"), move |it| a.of(it) == b.of(it)),
            5 => {
                let c = self.telling_test();
                phrase(format!("(if {a} then {b} else {c})"), move |it| {
                    if a.of(it) { b.of(it) } else { c.of(it) }
                })
            }
            _ => phrase(format!("{a} and {b}"), move |it| a.of(it) && b.of(it)),
        }
    }

    /// A test that, more often than by chance, is true of some members and false of others.
    fn telling_test(&self) -> Test {
        persist(|| {
            let test = if self.chance.one_in(2) {
                persist(|| self.test())
            } else {
                self.comparison()
            };
            let is_telling = !self
                .family
                .members
                .iter()
                .map(|member| test.of(member))
                .all_equal();
            (is_telling || self.chance.one_in(4)).then_some(test)
        })
    }

    fn comparison(&self) -> Test {
        let quantity = self.quantity();
        if self.chance.one_in(8) {
            let other = self.quantity();
            let (sign, holds) = self.relation();
            let text = format!("{quantity} {sign} {other}");
            return phrase(text, move |it| {
                quantity
                    .of(it)
                    .zip(other.of(it))
                    .is_some_and(|(a, b)| holds(a, b))
            });
        }
        self.bounded(quantity)
    }

    fn bounded(&self, quantity: Quantity) -> Test {
        let bound = self.bound(self.typical(&quantity).flatten().unwrap_or(1));
        phrase(bound.text.replace('@', &quantity.text), move |it| {
            quantity.of(it).is_some_and(|value| bound.of(&value))
        })
    }

    pub fn quantity(&self) -> Quantity {
        let measure = || persist(|| self.measure());
        let a = measure();
        let small = i128::from(self.chance.between(2, 4));
        let one = |text, work: fn(i128, i128) -> i128, a: Quantity| {
            phrase(text, move |it| Some(work(a.of(it)?, small)))
        };
        let two = |text: &str, work: fn(i128, i128) -> i128, a: Quantity| {
            let b = measure();
            let text = text.replace('@', &a.text).replace('$', &b.text);
            phrase(text, move |it| Some(work(a.of(it)?, b.of(it)?)))
        };
        match self.chance.below(44) {
            0 | 1 => two("(@ + $)", |a, b| a + b, a),
            2 => two("(@ - $)", |a, b| a - b, a),
            3 => two("(@ * $)", |a, b| a * b, a),
            4 => two("abs(@ - $)", |a, b| (a - b).abs(), a),
            5 => two("max(@, $)", i128::max, a),
            6 => two("(2 * @ - 3 * $)", |a, b| 2 * a - 3 * b, a),
            7 => one(format!("({a} mod {small})"), i128::rem_euclid, a),
            8 => one(format!("floor({a} / {small})"), i128::div_euclid, a),
            9 => one(
                format!("({a} - {small})^2"),
                |a, small| (a - small).pow(2),
                a,
            ),
            10 => one(
                format!("ceil({a} / {small})"),
                |a, small| -(-a).div_euclid(small),
                a,
            ),
            11 => one(format!("min({a}, {small})"), i128::min, a),
            12 => one(format!("gcd({a}, {small})"), num_integer::gcd, a),
            13 => one(
                format!("folded({a}, {small})"),
                |a, small| if a > small { 2 * small - a } else { a },
                a,
            ),
            14 => {
                let test = persist(|| self.test());
                let b = measure();
                phrase(format!("(if {test} then {a} else {b})"), move |it| {
                    if test.of(it) { a.of(it) } else { b.of(it) }
                })
            }
            _ => a,
        }
    }

    pub fn key(&self) -> Key {
        persist(|| match self.chance.below(10) {
            1 | 2 if !self.family.counts.is_empty() => None,
            0 => {
                let test = self.telling_test();
                Some(phrase(test.text.clone(), move |it| {
                    Some((vec![test.of(it).into()], test.of(it).to_string()))
                }))
            }
            1 => {
                let list = self.numbers()?;
                Some(phrase(list.text.clone(), move |it| {
                    Some((list.of(it), format!("{:?}", list.of(it))))
                }))
            }
            2 if matches!(self.family.alphabet, Alphabet::Names(_) | Alphabet::Cards) => {
                let entry = self.entry();
                let alphabet = self.family.alphabet.clone();
                Some(phrase(entry.text.clone(), move |it| {
                    entry.of(it).map(|at| (vec![at.into()], alphabet.print(at)))
                }))
            }
            3 => {
                let (a, b) = (self.quantity(), self.quantity());
                Some(phrase(format!("[{a}, {b}]"), move |it| {
                    let both = vec![a.of(it)?, b.of(it)?];
                    Some((both.clone(), format!("{both:?}")))
                }))
            }
            _ => {
                let quantity = self.quantity();
                Some(phrase(quantity.text.clone(), move |it| {
                    quantity.of(it).map(|it| (vec![it], it.to_string()))
                }))
            }
        })
    }

    /// Its value for some member, so that comparing with that is not always false.
    fn typical<T>(&self, phrase: &Phrase<Member, T>) -> Option<T> {
        self.chance
            .try_pick(&self.family.members)
            .map(|member| phrase.of(member))
    }

    fn is_numeric(&self) -> bool {
        self.family.alphabet == Alphabet::Numbers
    }

    fn has_digits(&self) -> bool {
        self.is_numeric() && self.items.iter().all(|item| (0..=9).contains(item))
    }

    /// Whether the last entry is next to the first; none if no entries are neighbours.
    fn ring(&self) -> Option<bool> {
        (self.family.neighbours != Neighbours::Unknown)
            .then_some(self.family.neighbours == Neighbours::Ring)
    }
}

fn pairs<T: Copy>(it: &[T], ring: bool) -> Vec<(T, T)> {
    let count = if ring {
        it.len()
    } else {
        it.len().saturating_sub(1)
    };
    (0..count)
        .map(|at| (it[at], it[(at + 1) % it.len()]))
        .collect()
}
