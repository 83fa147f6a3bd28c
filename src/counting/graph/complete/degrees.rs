//! Counts graphs and trees on numbered vertices by what their degrees add to the tallies.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::weights::Weights;
use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::graph::tally::{Fields, Quantity};
use crate::counting::number;

/// About what a remembered census takes, with its count.
const BYTES_OF_A_CENSUS: f64 = 400.0;

/// Takes away one vertex at a time, with its edges to the others. Those that are left are alike but
/// for their degrees so far, so all that matters is a *census*: how many have each.
pub(super) struct DegreeCounter<'a> {
    fields: &'a Fields,
    /// What a vertex adds for each degree, as far as the degrees need telling apart.
    outcomes: Vec<Option<u128>>,
    /// The degree that stands for one more than the last, unless no higher one is allowed.
    after_last: Option<usize>,
    known: FxHashMap<Vec<usize>, Weights>,
}

/// The vertex that is being taken away, once its edges to some of the others are chosen.
#[derive(Clone)]
struct Leaver {
    degree: usize,
    edges: usize,
    ways: BigUint,
    /// The census of the others.
    census: Vec<usize>,
}

impl<'a> DegreeCounter<'a> {
    pub fn new(fields: &'a Fields, order: usize) -> DegreeCounter<'a> {
        let outcome = |degree| fields.add_at_vertex(0, 0, degree);
        let mut outcomes: Vec<_> = (0..order).map(outcome).collect();
        // The outcomes go round in a cycle from some degree on, as parities do.
        let repeats = |&(end, start): &(usize, usize)| {
            outcomes[end..]
                .iter()
                .zip(&outcomes[start..])
                .all(|(a, b)| a == b)
        };
        let mut cycles = (1..=order).flat_map(|end| (0..end).map(move |start| (end, start)));
        let mut after_last = None;
        if let Some((end, start)) = cycles.find(repeats) {
            let is_allowed = outcomes[start..end].iter().any(Option::is_some);
            after_last = is_allowed.then_some(start);
            outcomes.truncate(if is_allowed { end } else { start.max(1) });
        }
        DegreeCounter {
            fields,
            outcomes,
            after_last,
            known: FxHashMap::default(),
        }
    }

    pub fn graphs(&mut self, order: usize) -> Result<Weights> {
        let mut census = vec![0; self.outcomes.len()];
        census[0] = order;
        self.completions(census)
    }

    fn completions(&mut self, census: Vec<usize>) -> Result<Weights> {
        budget::poll()?;
        let Some(degree) = census.iter().rposition(|count| *count > 0) else {
            return Ok(Weights::one());
        };
        if let Some(known) = self.known.get(&census) {
            return Ok(known.clone());
        }
        let mut others = census.clone();
        others[degree] -= 1;
        let mut sum = Weights::default();
        for leaver in self.leavers(degree, &others)? {
            let edges = leaver.edges as u64;
            let outcome = self.outcomes[leaver.degree];
            if let Some(tallies) =
                outcome.and_then(|it| self.fields.add(it, &Quantity::Size, edges))
            {
                let rest = budget::deeper(|| self.completions(leaver.census))?;
                let own = Weights::term(Some(tallies), 1);
                sum.add_product(self.fields, &leaver.ways, &own, &rest)?;
            }
        }
        let bytes = self.known.len() as f64 * BYTES_OF_A_CENSUS;
        budget::reserve(bytes, "the table of degrees")?;
        self.known.insert(census, sum.clone());
        Ok(sum)
    }

    /// Each way to choose how many of the others with each degree a vertex is joined to.
    fn leavers(&self, degree: usize, others: &[usize]) -> Result<Vec<Leaver>> {
        let mut leavers = vec![Leaver {
            degree,
            edges: 0,
            ways: 1_u8.into(),
            census: others.to_vec(),
        }];
        for (theirs, &count) in others.iter().enumerate() {
            let Some(raised) = self.raised(theirs) else {
                continue;
            };
            for mut leaver in leavers.clone() {
                budget::poll()?;
                for joined in 1..=count {
                    let Some(degree) = self.raised(leaver.degree) else {
                        break;
                    };
                    leaver.degree = degree;
                    leaver.edges += 1;
                    leaver.ways = leaver.ways * (count + 1 - joined) / joined;
                    leaver.census[theirs] -= 1;
                    leaver.census[raised] += 1;
                    leavers.push(leaver.clone());
                }
                let bytes = leavers.len() as f64 * BYTES_OF_A_CENSUS;
                budget::reserve(bytes, "the table of degrees")?;
            }
        }
        Ok(leavers)
    }

    fn raised(&self, degree: usize) -> Option<usize> {
        if degree + 1 < self.outcomes.len() {
            Some(degree + 1)
        } else {
            self.after_last
        }
    }
}

/// The trees on the first 0, 1, 2, … vertices, without their sizes. By Prüfer's code, a tree on n
/// vertices is a word of n - 2 of them, in which each comes once less than its degree.
pub(super) fn trees_by_degrees(fields: &Fields, order: usize) -> Result<Vec<Weights>> {
    let outcome = |vertex, degree| Weights::term(fields.add_at_vertex(0, vertex, degree), 1);
    let lengths = order.saturating_sub(1);
    let binomials = (0..lengths).map(number::binomial_row);
    let binomials: Vec<Vec<BigUint>> = binomials.collect::<Result<_>>()?;
    let mut trees = vec![Weights::default(), outcome(0, 0)];
    // For each length, the words in the vertices so far.
    let mut words = vec![Weights::one()];
    for vertex in 0..order {
        let mut longer = vec![Weights::default(); lengths];
        let owns: Vec<Weights> = (1..=lengths)
            .map(|degree| outcome(vertex, degree))
            .collect();
        for (length, (sum, row)) in longer.iter_mut().zip(&binomials).enumerate() {
            for (shorter, others) in words.iter().enumerate().take(length + 1) {
                let times = length - shorter;
                sum.add_product(fields, &row[times], &owns[times], others)?;
            }
        }
        words = longer;
        if vertex > 0 {
            trees.push(words[vertex - 1].clone());
        }
    }
    Ok(trees)
}
