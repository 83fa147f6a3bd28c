//! The measures that give a number.

use itertools::Itertools;

use super::lists::cycle_type;
use super::{Entry, Maker, Numbers, Quantity, counting, of_entries, pairs, phrase};

pub fn occurrences(it: &[Entry], run: &[Entry], ring: bool) -> usize {
    let laps = if ring && run.len() <= it.len() {
        [it, &it[..run.len() - 1]].concat()
    } else {
        it.to_vec()
    };
    laps.windows(run.len())
        .filter(|window| *window == run)
        .count()
}

impl Maker<'_> {
    pub(super) fn measure(&self) -> Option<Quantity> {
        if let Some((graph, role)) = self.graph_if_due() {
            return Some(self.measure_on(graph, role));
        }
        let family = self.family;
        if !family.counts.is_empty() {
            let count = self.chance.pick(&family.counts);
            return Some(of_entries(count.text, move |it| {
                Some((count.of)(it).into())
            }));
        }
        Some(match self.chance.below(45) {
            0 => counting("size", <[Entry]>::len),
            1..=3 if self.is_numeric() => {
                of_entries("sum", |it| Some(it.iter().sum::<i64>().into()))
            }
            4..=6 if self.is_numeric() => {
                let entries =
                    of_entries("", |it| it.iter().map(|entry| i128::from(*entry)).collect());
                self.reduced(entries, &["product", "min", "max"], |name, _| {
                    name.to_owned()
                })
            }
            7 | 8 => counting("distinct", |it| it.iter().unique().count()),
            9..=12 => {
                let kind = self.kind()?;
                counting(format!("count({kind})"), move |it| {
                    it.iter().filter(|entry| kind.of(entry)).count()
                })
            }
            13 | 14 if self.has_digits() => {
                of_entries("value", |it| it.iter().join("").parse().ok())
            }
            15 => {
                let kind = self.kind()?;
                of_entries(format!("pos({kind})"), move |it| {
                    Some(it.iter().position(|it| kind.of(it))? as i128 + 1)
                })
            }
            16 => {
                let ring = self.ring()?;
                let (text, run) = self.run()?;
                counting(format!("occurrences({text})"), move |it| {
                    occurrences(it, &run, ring)
                })
            }
            17 | 18 if family.is_sequence => {
                let written = family.pool.as_ref()?.written.clone();
                counting("fixed", move |it| {
                    it.iter().zip(&written).filter(|(a, b)| a == b).count()
                })
            }
            19 => counting("inversions", |it| {
                it.iter()
                    .array_combinations()
                    .filter(|[a, b]| a > b)
                    .count()
            }),
            20 | 21 => {
                let ring = self.ring()?;
                let (name, falls) = self.chance.pick(&[("descents", true), ("ascents", false)]);
                counting(name, move |it| {
                    pairs(it, ring)
                        .iter()
                        .filter(|(a, b)| a != b && (a > b) == falls)
                        .count()
                })
            }
            22 | 23 if family.has_cycles => {
                let written = family.pool.as_ref()?.written.clone();
                counting("cycles", move |it| cycle_type(&written, it).len())
            }
            24..=26 if self.is_numeric() => {
                let entry = self.entry();
                phrase(entry.text.clone(), move |it| entry.of(it).map(i128::from))
            }
            27 | 28 => {
                let names = ["size", "max", "max", "min", "sum", "distinct"];
                self.reduced(self.numbers()?, &names, |name, list| {
                    format!("{name}({list})")
                })
            }
            29 | 30 => {
                let names = ["sum", "sum", "product", "min", "max", "distinct"];
                let scores = self
                    .scores()
                    .filter(|scores| self.longest < 9 || !scores.text.contains('^'))?;
                self.reduced(
                    scores,
                    &names[if self.longest < 9 { 0..6 } else { 0..2 }],
                    |name, it| format!("{name}({it})"),
                )
            }
            31 | 32 => {
                let passes = self.passes()?;
                phrase(format!("count({passes})"), move |it| {
                    Some(passes.of(it).iter().filter(|is| **is).count() as i128)
                })
            }
            33 => {
                let list = self.numbers()?;
                let place = self.chance.below(3);
                phrase(format!("{list}[{}]", place + 1), move |it| {
                    list.of(it).get(place).copied()
                })
            }
            34..=39 if family.has_moves => self.path_measure(),
            34..=39 => self.box_measure()?,
            40..=44 => self.compound_measure()?,
            _ => return None,
        })
    }

    fn reduced(
        &self,
        list: Numbers,
        names: &[&'static str],
        write: fn(&str, &Numbers) -> String,
    ) -> Quantity {
        let name = self.chance.pick(names);
        phrase(write(name, &list), move |member| {
            let numbers = list.of(member).into_iter();
            match name {
                "size" => Some(numbers.len() as i128),
                "sum" => Some(numbers.sum()),
                "product" => Some(numbers.product()),
                "min" => numbers.min(),
                "max" => numbers.max(),
                _ => Some(numbers.unique().count() as i128),
            }
        })
    }

    /// A few entries in a row, as a list or a string. Half the time some member has them.
    pub(super) fn run(&self) -> Option<(String, Vec<Entry>)> {
        let length = self.chance.pick(&[1, 2, 2, 2, 3, 3]);
        let run = match self
            .chance
            .try_pick(&self.family.members)
            .filter(|_| self.chance.one_in(2))
        {
            Some(member) => self
                .chance
                .try_pick(&member.entries.windows(length).collect_vec())?
                .to_vec(),
            None => (0..length)
                .map(|_| self.chance.try_pick(&self.items).copied())
                .collect::<Option<_>>()?,
        };
        let is_string = self.family.pool.as_ref().is_some_and(|pool| pool.is_string);
        let alphabet = &self.family.alphabet;
        Some((
            if is_string {
                format!("\"{}\"", alphabet.join(&run, ""))
            } else {
                alphabet.list(&run)
            },
            run,
        ))
    }
}
