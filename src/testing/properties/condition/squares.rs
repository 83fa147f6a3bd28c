//! Conditions on squares and on the moves of a path.

use itertools::Itertools;

use super::lists::Passes;
use super::{Entry, Maker, Phrase, Quantity, counting, of_entries, pairs, phrase};
use crate::testing::properties::naive::coordinates;

type Point = (i64, i64);

fn steps(it: &[Entry]) -> Vec<Point> {
    let points = it.iter().map(|square| coordinates(*square)).collect_vec();
    pairs(&points, false)
        .into_iter()
        .map(|((x, y), (next_x, next_y))| (next_x - x, next_y - y))
        .collect()
}

fn is_straight_on(((a, b), (c, d)): &(Point, Point)) -> bool {
    a * d == b * c && a * c + b * d > 0
}

impl Maker<'_> {
    pub(super) fn coordinate(&self) -> Phrase<Entry, i128> {
        if self.chance.one_in(2) {
            phrase("@[1]", |square| coordinates(*square).0.into())
        } else {
            phrase("@[2]", |square| coordinates(*square).1.into())
        }
    }

    pub(super) fn path_measure(&self) -> Quantity {
        match self.chance.below(6) {
            0 => counting("moves", |it| it.len() - 1),
            1 => counting("distinct(steps)", |it| steps(it).iter().unique().count()),
            2 => {
                let step = self
                    .typical(&of_entries("", steps))
                    .and_then(|steps| steps.first().copied())
                    .unwrap_or((1, 0));
                counting(format!("count({step:?}, steps)"), move |it| {
                    steps(it).iter().filter(|it| **it == step).count()
                })
            }
            3 => {
                let test = self.point_test(0);
                let text = format!("count((u, v) in steps: {test})");
                counting(text, move |it| {
                    steps(it).iter().filter(|step| test.of(step)).count()
                })
            }
            _ => counting("turns", |it| {
                pairs(&steps(it), false)
                    .iter()
                    .filter(|two| !is_straight_on(two))
                    .count()
            }),
        }
    }

    pub(super) fn passes_on_a_board(&self) -> Option<Passes> {
        Some(match self.chance.below(5) {
            0..=2 => {
                let test = self.point_test(2);
                let text = format!("(u, v) in it: {test}");
                of_entries(text, move |it| {
                    it.iter()
                        .map(|square| test.of(&coordinates(*square)))
                        .collect()
                })
            }
            3 if self.family.has_moves => {
                let test = self.point_test(0);
                of_entries(format!("(u, v) in steps: {test}"), move |it| {
                    steps(it).iter().map(|it| test.of(it)).collect()
                })
            }
            _ if self.family.has_moves => {
                of_entries("i in 1..moves - 1: steps[i] != steps[i + 1]", |it| {
                    pairs(&steps(it), false)
                        .iter()
                        .map(|(one, next)| one != next)
                        .collect()
                })
            }
            _ => return None,
        })
    }

    /// A test of the point `(u, v)` that turns on coordinates near `middle`.
    fn point_test(&self, middle: i64) -> Phrase<Point, bool> {
        let (sign, holds) = self.relation();
        let shift = self.chance.between(-1, 1);
        let compare = move |a: i64, b: i64| holds(a.into(), b.into());
        let near = middle + shift;
        match self.chance.below(6) {
            0 => phrase(format!("u {sign} {near}"), move |&(u, _)| compare(u, near)),
            1 => phrase(format!("v >= {near}"), move |&(_, v)| v >= near),
            2 => phrase("even(u + v)", |&(u, v)| (u + v) % 2 == 0),
            3 => phrase(
                format!("abs(u - v) <= {}", shift + 2),
                move |&(u, v): &Point| (u - v).abs() <= shift + 2,
            ),
            4 => phrase("v <= u", |&(u, v)| v <= u),
            _ => phrase(format!("v {sign} u + {shift}"), move |&(u, v)| {
                compare(v, u + shift)
            }),
        }
    }
}
