//! Lists of numbers that come from a member, and lists of truths that a binder runs over.

use itertools::Itertools;

use super::{Entry, Maker, Member, Numbers, Phrase, of_entries, pairs, phrase};

/// The inside of a binder, `x in L: TEST`, with the truth of the test on each pass.
pub type Passes = Phrase<Member, Vec<bool>>;

pub fn descending(sizes: impl IntoIterator<Item = usize>) -> Vec<i128> {
    sizes
        .into_iter()
        .map(|size| size as i128)
        .sorted()
        .rev()
        .collect()
}

/// The entry and the length of each maximal run, in order of their starts.
pub fn runs<T: Copy + PartialEq>(it: &[T], ring: bool) -> Vec<(T, usize)> {
    let size = it.len();
    if it.iter().all_equal() {
        return it.first().map(|entry| (*entry, size)).into_iter().collect();
    }
    let starts =
        (0..size).filter(|at| (*at == 0 && !ring) || it[*at] != it[(at + size - 1) % size]);
    let length = |start: usize| {
        (start..)
            .take_while(|at| (ring || *at < size) && it[at % size] == it[start])
            .count()
    };
    starts.map(|start| (it[start], length(start))).collect()
}

pub fn cycle_type(written: &[Entry], it: &[Entry]) -> Vec<i128> {
    let image = |item: &Entry| {
        it[written
            .iter()
            .position(|other| other == item)
            .expect("an item")]
    };
    let cycle = |start: &Entry| {
        let onward = std::iter::successors(Some(image(start)), |item| Some(image(item)));
        onward
            .take_while_inclusive(|item| item != start)
            .sorted()
            .collect_vec()
    };
    descending(written.iter().map(cycle).unique().map(|cycle| cycle.len()))
}

fn widened(it: impl IntoIterator<Item = Entry>) -> Vec<i128> {
    it.into_iter().map(i128::from).collect()
}

impl Maker<'_> {
    pub(super) fn numbers(&self) -> Option<Numbers> {
        Some(match self.chance.below(14) {
            0 | 1 => {
                let ring = self.ring()?;
                of_entries("runs", move |it| {
                    runs(it, ring).iter().map(|run| run.1 as i128).collect()
                })
            }
            2 | 3 => {
                let ring = self.ring()?;
                let kind = self.kind()?;
                of_entries(format!("runs({kind})"), move |it| {
                    runs(it, ring)
                        .iter()
                        .filter(|run| kind.of(&run.0))
                        .map(|run| run.1 as i128)
                        .collect()
                })
            }
            4 | 5 => of_entries("shape", |it| descending(it.iter().counts().into_values())),
            6 | 7 if self.is_numeric() => of_entries("sums", |it| {
                widened((1..=it.len()).map(|length| it[..length].iter().sum()))
            }),
            8 if self.family.has_cycles => {
                let written = self.family.pool.as_ref()?.written.clone();
                of_entries("cycletype", move |it| cycle_type(&written, it))
            }
            9 if self.is_numeric() => {
                let entries = self.entries();
                phrase(entries.text.clone(), move |it| widened(entries.of(it)))
            }
            10 => {
                let score = self.score()?;
                of_entries(
                    format!("shape(u in it: {})", score.about("u", "")),
                    move |it| {
                        descending(
                            it.iter()
                                .map(|entry| score.of(entry))
                                .counts()
                                .into_values(),
                        )
                    },
                )
            }
            11 => {
                let scores = self.scores()?;
                Phrase {
                    text: format!("[{scores}]"),
                    ..scores
                }
            }
            12 | 13 => {
                type Change = (&'static str, fn(Vec<i128>) -> Vec<i128>);
                let changes: [Change; 6] = [
                    ("sorted(@)", |list| list.into_iter().sorted().collect()),
                    ("reverse(@)", |list| list.into_iter().rev().collect()),
                    ("shape(@)", |list| {
                        descending(list.iter().counts().into_values())
                    }),
                    ("@[1..2]", |list| list.into_iter().take(2).collect()),
                    ("@[2..4]", |list| list.into_iter().take(4).skip(1).collect()),
                    ("[m in @: m mod 2]", |list| {
                        list.iter().map(|number| number.rem_euclid(2)).collect()
                    }),
                ];
                let list = self.numbers()?;
                let (text, change) = self.chance.pick(&changes);
                phrase(text.replace('@', &list.text), move |it| change(list.of(it)))
            }
            _ => return None,
        })
    }

    /// The inside of a binder, `x in L: EXPR`, with the number that it gives on each pass.
    pub(super) fn scores(&self) -> Option<Numbers> {
        let score = self.score()?;
        Some(match self.chance.below(6) {
            0 => {
                let ring = self.ring()?;
                let text = format!("abs({} - {})", score.about("u", ""), score.about("v", ""));
                of_entries(format!("(u, v) in pairs: {text}"), move |it| {
                    pairs(it, ring)
                        .iter()
                        .map(|(u, v)| (score.of(u) - score.of(v)).abs())
                        .collect()
                })
            }
            1 => of_entries(
                format!("i in {}: i * {}", self.places(0), score.about("it[i]", "")),
                move |it| {
                    (1..)
                        .zip(it)
                        .map(|(place, entry)| place * score.of(entry))
                        .collect()
                },
            ),
            2 => of_entries(
                format!("i in {}: {} - i", self.places(0), score.about("it[i]", "")),
                move |it| {
                    (1..)
                        .zip(it)
                        .map(|(place, entry)| score.of(entry) - place)
                        .collect()
                },
            ),
            _ => of_entries(format!("u in it: {}", score.about("u", "")), move |it| {
                it.iter().map(|entry| score.of(entry)).collect()
            }),
        })
    }

    /// The positions but for the last few, by number where every member has the same size.
    pub(super) fn places(&self, spare: usize) -> String {
        let is_even = self
            .family
            .members
            .iter()
            .all(|member| member.entries.len() == self.longest);
        match (is_even && self.chance.one_in(2), spare) {
            (true, _) => format!("1..{}", self.longest.saturating_sub(spare)),
            (false, 0) => "1..size".to_owned(),
            (false, _) => format!("1..size - {spare}"),
        }
    }

    pub(super) fn passes(&self) -> Option<Passes> {
        Some(match self.chance.below(20) {
            14.. => self.compound_passes()?,
            0 | 1 => {
                let test = self.entry_test()?;
                of_entries(format!("u in it: {}", test.about("u", "")), move |it| {
                    it.iter().map(|u| test.of(u)).collect()
                })
            }
            2..=4 => {
                let ring = self.ring()?;
                let test = self.pair_test()?;
                of_entries(
                    format!("(u, v) in pairs: {}", test.about("u", "v")),
                    move |it| pairs(it, ring).iter().map(|pair| test.of(pair)).collect(),
                )
            }
            5 | 6 => {
                let gap = self.chance.below(3) + 1;
                let test = self.pair_test()?;
                let text = format!(
                    "i in {}: {}",
                    self.places(gap),
                    test.about("it[i]", &format!("it[i + {gap}]"))
                );
                of_entries(text, move |it| {
                    it.windows(gap + 1)
                        .map(|run| test.of(&(run[0], run[gap])))
                        .collect()
                })
            }
            7 if self.is_numeric() => {
                let test = self
                    .pair_test()
                    .filter(|test| !test.text.contains(" in "))?;
                of_entries(
                    format!("i in {}: {}", self.places(0), test.about("it[i]", "i")),
                    move |it| {
                        it.iter()
                            .copied()
                            .zip(1..)
                            .map(|pair| test.of(&pair))
                            .collect()
                    },
                )
            }
            8 => {
                let test = self.pair_test()?;
                let text = format!(
                    "i in {}, j in i + 1..size: {}",
                    self.places(0),
                    test.about("it[i]", "it[j]")
                );
                of_entries(text, move |it| {
                    it.iter()
                        .copied()
                        .array_combinations()
                        .map(|[u, v]| test.of(&(u, v)))
                        .collect()
                })
            }
            9 => {
                // These run past the end, where the test is false.
                let (sign, holds) = self.relation();
                let last = self.longest;
                of_entries(
                    format!("i in 1..{last}: it[i] {sign} it[i + 1]"),
                    move |it| {
                        (0..last)
                            .map(|at| at + 1 < it.len() && holds(it[at].into(), it[at + 1].into()))
                            .collect()
                    },
                )
            }
            10 => {
                let kind = self.kind()?;
                let step = self.chance.below(2) + 2;
                of_entries(
                    format!(
                        "i in {}: {step} divides i implies it[i] in {kind}",
                        self.places(0)
                    ),
                    move |it| {
                        (1..)
                            .zip(it)
                            .map(|(place, entry)| place % step != 0 || kind.of(entry))
                            .collect()
                    },
                )
            }
            11 if self.is_numeric() => {
                let (sign, holds) = self.relation();
                of_entries(
                    format!("i in {}: 2 * sums[i] {sign} 3 * i", self.places(0)),
                    move |it| {
                        let total = |length: usize| i128::from(it[..length].iter().sum::<i64>());
                        (1..=it.len())
                            .map(|length| holds(2 * total(length), 3 * length as i128))
                            .collect()
                    },
                )
            }
            _ => {
                let list = self.numbers()?;
                let bound = self.bound(*self.chance.try_pick(&self.typical(&list)?)?);
                phrase(
                    format!("k in {list}: {}", bound.about("k", "")),
                    move |it| list.of(it).iter().map(|number| bound.of(number)).collect(),
                )
            }
        })
    }
}
