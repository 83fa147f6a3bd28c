//! The small parts of a condition: kinds, single entries, and tests of one number or of two.

use itertools::Itertools;

use super::{Alphabet, Entry, Kind, Maker, Member, Phrase, of_entries, phrase};
use crate::testing::properties::naive::Pool;

pub type Relation = (&'static str, fn(i128, i128) -> bool);

fn is_prime(number: i128) -> bool {
    number > 1
        && (2..)
            .take_while(|factor| factor * factor <= number)
            .all(|factor| number % factor != 0)
}

fn among(text: impl ToString, items: Vec<Entry>) -> Kind {
    phrase(text, move |entry| items.contains(entry))
}

impl Maker<'_> {
    pub(super) fn relation(&self) -> Relation {
        let relations: [Relation; 6] = [
            ("=", |a, b| a == b),
            ("!=", |a, b| a != b),
            ("<", |a, b| a < b),
            ("<=", |a, b| a <= b),
            (">", |a, b| a > b),
            (">=", |a, b| a >= b),
        ];
        relations[self.chance.below(8).saturating_sub(2)]
    }

    /// A test of the number that `@` stands for, which turns on values near this one.
    pub(super) fn bound(&self, near: i128) -> Phrase<i128, bool> {
        let (sign, holds) = self.relation();
        let step = i128::from(self.chance.between(2, 4));
        let far = near + step - 1;
        let rest = near.rem_euclid(step);
        match self.chance.below(24) {
            0 | 1 => phrase(format!("@ mod {step} = {rest}"), move |it: &i128| {
                it.rem_euclid(step) == rest
            }),
            2 => phrase(format!("@ mod {step} {sign} 1"), move |it: &i128| {
                holds(it.rem_euclid(step), 1)
            }),
            3 => phrase(format!("{step} divides @"), move |it| it % step == 0),
            4 => phrase(format!("@ in {near}..{far}"), move |it| {
                (near..=far).contains(it)
            }),
            5 => phrase(format!("@ not in {{{near}, {far}}}"), move |it| {
                ![near, far].contains(it)
            }),
            6 => phrase(format!("{near} <= @ < {far}"), move |it| {
                (near..far).contains(it)
            }),
            7 => phrase("even(@)", |it| it % 2 == 0),
            8 => phrase("@ in odd", |it| it % 2 != 0),
            9 if near.abs() < 100_000 => phrase("prime(@)", |it| is_prime(*it)),
            10 => phrase(format!("{near} {sign} @"), move |it| holds(near, *it)),
            11 => phrase(format!("@ / 2 {sign} {near} / 2"), move |it| {
                holds(*it, near)
            }),
            _ => phrase(format!("@ {sign} {near}"), move |it| holds(*it, near)),
        }
    }

    pub(super) fn item(&self) -> Option<Kind> {
        self.chance
            .try_pick(&self.items)
            .map(|item| among(self.family.alphabet.write(*item), vec![*item]))
    }

    pub(super) fn kind(&self) -> Option<Kind> {
        self.kind_of(
            &self.family.alphabet,
            &self.items,
            self.family.pool.as_ref(),
        )
    }

    pub(super) fn kind_of(
        &self,
        alphabet: &Alphabet,
        items: &[Entry],
        pool: Option<&Pool>,
    ) -> Option<Kind> {
        let chance = self.chance;
        let item = *self.chance.try_pick(items)?;
        let named = pool.and_then(|pool| chance.try_pick(&pool.kinds));
        Some(match (chance.below(10), named) {
            (0..=4, Some((name, items))) => among(name, items.clone()),
            (0..=2, _) if *alphabet == Alphabet::Numbers => match chance.below(8) {
                0 | 1 => phrase("even", |it| it % 2 == 0),
                2 | 3 => phrase("odd", |it| it % 2 != 0),
                4 => phrase("primes", |it: &Entry| is_prime((*it).into())),
                5 => phrase("square", |it: &Entry| *it >= 0 && it.isqrt().pow(2) == *it),
                6 => phrase("composite", |it: &Entry| *it > 1 && !is_prime((*it).into())),
                _ => among(
                    format!("{item}..{}", item + 2),
                    vec![item, item + 1, item + 2],
                ),
            },
            (5 | 6, _) => {
                let some = self.several(items);
                among(alphabet.braces(&some), some)
            }
            _ => among(alphabet.write(item), vec![item]),
        })
    }

    pub(super) fn several(&self, items: &[Entry]) -> Vec<Entry> {
        self.chance
            .shuffled(items.iter().copied())
            .into_iter()
            .take(self.chance.pick(&[2, 2, 3]))
            .collect()
    }

    /// The arguments of `together` and `apart`: a kind, or several items.
    pub(super) fn company(
        &self,
        alphabet: &Alphabet,
        items: &[Entry],
        pool: Option<&Pool>,
    ) -> Option<Kind> {
        let some = self.several(items);
        if some.len() < 2 || self.chance.one_in(2) {
            self.kind_of(alphabet, items, pool)
        } else {
            Some(among(
                some.iter().map(|item| alphabet.write(*item)).join(", "),
                some,
            ))
        }
    }

    /// One entry by its place or its name. The place may lie beyond the end.
    pub(super) fn entry(&self) -> Phrase<Member, Option<Entry>> {
        let place = self.chance.below(self.longest + 1);
        let at = |text: String, place: usize| of_entries(text, move |it| it.get(place).copied());
        match self.chance.below(8) {
            0..=5 if !self.family.names.is_empty() => {
                let place = self.chance.below(self.family.names.len());
                at(self.family.names[place].to_owned(), place)
            }
            0 | 1 => at("first".to_owned(), 0),
            2 | 3 => of_entries("last", |it| it.last().copied()),
            4 => of_entries(format!("it[-{}]", place + 1), move |it| {
                it.iter().rev().nth(place).copied()
            }),
            _ => at(format!("it[{}]", place + 1), place),
        }
    }

    /// A number that comes from the entry `@`.
    pub(super) fn score(&self) -> Option<Phrase<Entry, i128>> {
        let numeric = |text: &str, score: fn(i128) -> i128| {
            phrase(text, move |it: &Entry| score((*it).into()))
        };
        Some(match (&self.family.alphabet, self.chance.below(6)) {
            (Alphabet::Numbers, 0) => numeric("@^2", |it| it * it),
            (Alphabet::Numbers, 1) => numeric("(@ mod 3)", |it| it.rem_euclid(3)),
            (Alphabet::Numbers, 2) => numeric("(2 * @ - 5)", |it| 2 * it - 5),
            (Alphabet::Numbers, 3 | 4) => numeric("@", |it| it),
            (Alphabet::Cards, 0..=4) => numeric("face(@)", |card| card % 13 + 2),
            (Alphabet::Squares | Alphabet::Points, 0..=4) => self.coordinate(),
            _ => {
                let kind = self.kind()?;
                phrase(format!("(if @ in {kind} then 2 else -1)"), move |it| {
                    if kind.of(it) { 2 } else { -1 }
                })
            }
        })
    }

    /// A test of the entry `@`.
    pub(super) fn entry_test(&self) -> Option<Kind> {
        if self.chance.one_in(3) {
            let kind = self.kind()?;
            return Some(phrase(format!("@ in {kind}"), move |it| kind.of(it)));
        }
        let score = self.score()?;
        let bound = self.bound(score.of(self.chance.try_pick(&self.items)?));
        Some(phrase(bound.text.replace('@', &score.text), move |it| {
            bound.of(&score.of(it))
        }))
    }

    /// A test of the two entries `@` and `$`, which is false if either is missing.
    pub(super) fn pair_test(&self) -> Option<Phrase<(Entry, Entry), bool>> {
        let (sign, holds) = self.relation();
        let gap = self.chance.between(1, 3);
        let compare = move |a: Entry, b: Entry| holds(a.into(), b.into());
        Some(match self.chance.below(8) {
            0 if self.is_numeric() => phrase(
                format!("abs(@ - $) {sign} {gap}"),
                move |&(a, b): &(Entry, Entry)| compare((a - b).abs(), gap),
            ),
            1 if self.is_numeric() => phrase(format!("$ {sign} @ + {gap}"), move |&(a, b)| {
                compare(b, a + gap)
            }),
            2 if self.is_numeric() => phrase("odd(@ + $)", |&(a, b)| (a + b) % 2 != 0),
            3 if self.is_numeric() => {
                phrase("gcd(@, $) = 1", |&(a, b)| num_integer::gcd(a, b) == 1)
            }
            0..=2 if self.family.alphabet == Alphabet::Cards => {
                phrase("suit(@) = suit($)", |&(a, b)| a / 13 == b / 13)
            }
            4 => {
                let (one, other) = (self.kind()?, self.kind()?);
                phrase(
                    format!("(@ in {one} and $ not in {other})"),
                    move |(a, b)| one.of(a) && !other.of(b),
                )
            }
            _ => phrase(format!("@ {sign} $"), move |&(a, b)| compare(a, b)),
        })
    }
}

impl<S, T> Phrase<S, T> {
    /// The text, with these in place of `@` and `$`.
    pub(super) fn about(&self, one: &str, other: &str) -> String {
        self.text.replace('@', one).replace('$', other)
    }
}
