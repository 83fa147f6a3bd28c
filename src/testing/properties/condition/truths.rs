//! The measures that are true or false.

use itertools::{Itertools, iproduct};

use super::lists::runs;
use super::quantities::occurrences;
use super::{Entry, Kind, Maker, Test, of_entries, pairs, phrase};

fn places(it: &[Entry], kind: &Kind) -> Vec<usize> {
    it.iter().positions(|entry| kind.of(entry)).collect()
}

fn are_adjacent(it: &[Entry], a: &Kind, b: &Kind, ring: bool) -> bool {
    iproduct!(places(it, a), places(it, b))
        .any(|(i, j)| i != j && (i.abs_diff(j) == 1 || ring && i.abs_diff(j) == it.len() - 1))
}

fn avoids(it: &[Entry], pattern: &[Entry]) -> bool {
    let order = |entries: &[Entry]| {
        iproduct!(entries, entries)
            .map(|(a, b)| a.cmp(b))
            .collect_vec()
    };
    it.iter()
        .copied()
        .combinations(pattern.len())
        .all(|chosen| order(&chosen) != order(pattern))
}

impl Maker<'_> {
    pub(super) fn test(&self) -> Option<Test> {
        if let Some((graph, role)) = self.graph_if_due() {
            return self.test_on(graph, role);
        }
        let family = self.family;
        if !family.counts.is_empty() {
            return Some(self.bounded(self.measure()?));
        } else if family.grid.is_some() && self.chance.one_in(2) {
            return self.test_of_a_grid();
        }
        match self.chance.below(27) {
            0..=5 => self.test_of_kinds(),
            6..=9 => self.test_of_neighbours(),
            10..=13 => self.test_of_the_whole(),
            14..=17 => Some(self.quantified(self.passes()?)),
            20..=22 => self.compound_test(),
            18 | 19 => self.test_of_entries(),
            _ if family.alphabet.is_of_squares() => {
                Some(self.quantified(self.passes_on_a_board()?))
            }
            _ => self.box_test(),
        }
    }

    fn quantified(&self, passes: super::lists::Passes) -> Test {
        if self.chance.one_in(4) {
            phrase(format!("any({passes})"), move |it| {
                passes.of(it).contains(&true)
            })
        } else {
            phrase(format!("all({passes})"), move |it| {
                !passes.of(it).contains(&false)
            })
        }
    }

    fn test_of_kinds(&self) -> Option<Test> {
        let (a, b) = (self.kind()?, self.kind()?);
        Some(match self.chance.below(8) {
            0..=2 => of_entries(format!("has({a})"), move |it| {
                it.iter().any(|entry| a.of(entry))
            }),
            3 | 4 => of_entries(format!("all({a})"), move |it| {
                it.iter().all(|entry| a.of(entry))
            }),
            5 | 6 => of_entries(format!("before({a}, {b})"), move |it| {
                iproduct!(places(it, &a), places(it, &b)).all(|(i, j)| i < j)
            }),
            _ => of_entries(format!("opposite({a}, {b})"), move |it| {
                iproduct!(places(it, &a), places(it, &b))
                    .any(|(i, j)| 2 * i.abs_diff(j) == it.len())
            }),
        })
    }

    fn test_of_neighbours(&self) -> Option<Test> {
        let family = self.family;
        let ring = self.ring()?;
        let company = || {
            self.company(&family.alphabet, &self.items, family.pool.as_ref())
                .filter(|_| family.boxes.is_none())
        };
        Some(match self.chance.below(4) {
            0 => {
                let (a, b) = (self.kind()?, self.kind()?);
                of_entries(format!("adjacent({a}, {b})"), move |it| {
                    are_adjacent(it, &a, &b, ring)
                })
            }
            1 => {
                let kind = company()?;
                of_entries(format!("together({kind})"), move |it| {
                    let marks = it.iter().map(|entry| kind.of(entry)).collect_vec();
                    runs(&marks, ring).iter().filter(|run| run.0).count() <= 1
                })
            }
            2 => {
                let kind = company()?;
                of_entries(format!("apart({kind})"), move |it| {
                    !are_adjacent(it, &kind, &kind, ring)
                })
            }
            _ => {
                let (text, run) = self.run()?;
                of_entries(format!("contains({text})"), move |it| {
                    occurrences(it, &run, ring) > 0
                })
            }
        })
    }

    fn test_of_the_whole(&self) -> Option<Test> {
        type Trend = (&'static str, fn(&(Entry, Entry)) -> bool);
        let trends: [Trend; 4] = [
            ("increasing", |(a, b)| a < b),
            ("decreasing", |(a, b)| a > b),
            ("nondecreasing", |(a, b)| a <= b),
            ("nonincreasing", |(a, b)| a >= b),
        ];
        Some(match self.chance.below(12) {
            0 | 1 => of_entries("unique", |it| it.iter().all_unique()),
            2 => {
                let items = self.family.pool.as_ref()?.items();
                of_entries("onto", move |it| items.iter().all(|item| it.contains(item)))
            }
            3 | 4 => {
                let (name, holds) = self.chance.pick(&trends);
                of_entries(name, move |it| pairs(it, false).iter().all(holds))
            }
            5 => of_entries("palindrome", |it| it.iter().eq(it.iter().rev())),
            6 => match (self.run()?, self.chance.one_in(2)) {
                ((text, run), true) => {
                    of_entries(format!("starts({text})"), move |it| it.starts_with(&run))
                }
                ((text, run), false) => {
                    of_entries(format!("ends({text})"), move |it| it.ends_with(&run))
                }
            },
            7 if self.longest < 9 => {
                let pattern = match self.chance.below(6) {
                    0 => vec![1, 2, 1],
                    _ => self.chance.shuffled(1..=self.chance.pick(&[2, 3, 3, 3, 4])),
                };
                of_entries(format!("avoids({pattern:?})"), move |it| {
                    avoids(it, &pattern)
                })
            }
            8 => {
                let scores = self.scores()?;
                phrase(format!("unique({scores})"), move |it| {
                    scores.of(it).iter().all_unique()
                })
            }
            _ => {
                let list = self.numbers()?;
                let wanted = self.typical(&list)?;
                phrase(format!("{list} = {wanted:?}"), move |it| {
                    list.of(it) == wanted
                })
            }
        })
    }

    /// `it[1] < it[2] < it[3]` and its like.
    pub(super) fn chain(&self) -> Option<Test> {
        let mut places = (1..=self.longest).collect_vec();
        match self.chance.below(4) {
            0 => places = self.chance.shuffled(places).into_iter().take(3).collect(),
            1 => places.reverse(),
            _ => {}
        }
        let (sign, gap) = self.chance.pick(&[(" < ", 1), (" <= ", 0)]);
        let text = places.iter().map(|place| format!("it[{place}]")).join(sign);
        (places.len() > 1).then(|| {
            of_entries(text, move |it| {
                places.windows(2).all(|two| {
                    it.get(two[0] - 1)
                        .zip(it.get(two[1] - 1))
                        .is_some_and(|(a, b)| a + gap <= *b)
                })
            })
        })
    }

    fn test_of_entries(&self) -> Option<Test> {
        let (one, other) = (self.entry(), self.entry());
        Some(match self.chance.below(4) {
            0 => {
                let test = self.pair_test()?;
                let text = test.about(&one.text, &other.text);
                phrase(text, move |it| {
                    one.of(it)
                        .zip(other.of(it))
                        .is_some_and(|pair| test.of(&pair))
                })
            }
            1 => {
                let kind = self.kind()?;
                phrase(format!("{one} in {kind}"), move |it| {
                    one.of(it).is_some_and(|entry| kind.of(&entry))
                })
            }
            _ => {
                let item = self.item()?;
                let (sign, is_equal) = self.chance.pick(&[("=", true), ("!=", false)]);
                phrase(format!("{one} {sign} {item}"), move |it| {
                    one.of(it).is_some_and(|it| item.of(&it) == is_equal)
                })
            }
        })
    }
}
