//! Orders of different items in which given pairs must, or must not, be neighbours.
//!
//! Both rules glue neighbours together. If the pairs form chains, with no branch and no loop, each
//! pair that is glued leaves one thing fewer to arrange, whichever pairs they are.

use itertools::Itertools;

use super::logic::sieve;
use super::seating::single_objects;
use crate::counting::explanation::condition::{for_all, is, measure_of};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::draw::Draw;
use crate::counting::explanation::english::counted;
use crate::counting::explanation::formula::{binomial, factorial, number, power};
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::measure::{Measure, Term};
use crate::counting::value::Value;

/// Every pair of items is tried against the condition, so there may be only this many items.
const MOST_ITEMS: i128 = 150;

/// Two items that are neighbours.
type Link = (Value, Value);

/// Pairs of neighbours.
struct Links {
    pairs: Vec<Link>,
    /// Whether the first of each pair must be on the left.
    is_directed: bool,
}

/// Several runs or pairs of neighbours that must occur, and may share items.
pub(super) fn joined(_: &Solver, problem: &Problem) -> Option<Derivation> {
    let draw = permutation(problem)?;
    if problem.tests.len() < 2 {
        return None;
    }
    let links = Links::required_by_all(&problem.tests, &draw)?;
    let Some(blocks) = links.count_chains() else {
        let words = "No row can have all of those neighbours at once";
        return Some(Derivation::impossible(words));
    };
    let things = draw.size - links.pairs.len() as i128;
    let words = format!(
        "Glue together the items that must be neighbours. \
         That makes {}, and {things} things to arrange in all",
        counted(blocks, "block")
    );
    let glued = Derivation::one_step("gluing a block", words, factorial(things));
    if links.is_directed {
        return Some(glued);
    }
    let facing = |orders| orders * power(2, blocks);
    Some(glued.followed_by("Each block can face either way", facing))
}

/// Forbidden successions, as in "no number directly before the next": inclusion-exclusion over
/// the ones that occur.
pub(super) fn unjoined(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let draw = permutation(problem).filter(|draw| draw.size <= MOST_ITEMS)?;
    let links = Links::forbidden_by(problem, &draw)?;
    if links.count_chains()? == 0 {
        return None;
    }
    let j = solver.wording.unused_name("j");
    let size = draw.size;
    let forbidden = links.pairs.len() as i128;
    let all = format!("With no condition, arrange all {size} items");
    let each = format!(
        "There are {forbidden} forbidden pairs of neighbours. Pick {j} of them to occur, \
         and glue each, which leaves {size} - {j} things to arrange"
    );
    Some(sieve(&j, forbidden, [all, each], |glued| {
        binomial(forbidden, glued.clone()) * factorial((number(size) - glued).evaluated())
    }))
}

/// The draw, if it puts all of some different items in order, under some condition.
fn permutation(problem: &Problem) -> Option<Draw> {
    let draw = problem.draw()?;
    let applies = draw.is_permutation() && !draw.items.has_copies() && !problem.tests.is_empty();
    applies.then_some(draw)
}

impl Links {
    /// The pairs that the tests join, each once, if all of them are directed or none is.
    fn required_by_all(tests: &[Term], draw: &Draw) -> Option<Links> {
        let (first, later) = tests.split_first()?;
        let first = Links::required_by(first, draw)?;
        let mut all = Links {
            pairs: Vec::new(),
            is_directed: first.is_directed,
        };
        all.add(first.pairs);
        for test in later {
            let links = Links::required_by(test, draw)?;
            if links.is_directed != all.is_directed {
                return None;
            }
            all.add(links.pairs);
        }
        Some(all)
    }

    /// The pairs that `contains` or `adjacent` joins, if it names single items.
    fn required_by(test: &Term, draw: &Draw) -> Option<Links> {
        let (measure, arguments) = measure_of(test)?;
        let (kinds, is_directed) = match measure {
            Measure::Contains { ring: false } => {
                (arguments.first()?.to_entries().ok()?.to_vec(), true)
            }
            Measure::Adjacent { ring: false } => (arguments.into_iter().cloned().collect(), false),
            _ => return None,
        };
        let items = single_objects(draw, &kinds)?;
        let pairs = items.into_iter().tuple_windows().collect();
        Some(Links { pairs, is_directed })
    }

    /// The ordered pairs that fail, if every test asks the same of each pair of neighbours.
    fn forbidden_by(problem: &Problem, draw: &Draw) -> Option<Links> {
        let is_of_pairs =
            |test| for_all(test).is_some_and(|list| is(list, Measure::Pairs { ring: false }));
        if !problem.tests.iter().all(is_of_pairs) {
            return None;
        }
        let items = draw.objects()?;
        let mut pairs = Vec::new();
        for (left, right) in items.iter().cartesian_product(&items) {
            if left != right && !problem.passes(&problem.tests, [left.clone(), right.clone()])? {
                pairs.push((left.clone(), right.clone()));
            }
        }
        Some(Links {
            pairs,
            is_directed: true,
        })
    }

    /// Adds the pairs that are new.
    fn add(&mut self, pairs: Vec<Link>) {
        for pair in pairs {
            let turned = (pair.1.clone(), pair.0.clone());
            let is_known_turned = !self.is_directed && self.pairs.contains(&turned);
            if !is_known_turned && !self.pairs.contains(&pair) {
                self.pairs.push(pair);
            }
        }
    }

    /// How many chains the pairs make, unless they branch or close into a loop. Each item starts
    /// as a chain by itself, and each pair must join the ends of two different chains.
    fn count_chains(&self) -> Option<i128> {
        let items = self.pairs.iter().flat_map(|(left, right)| [left, right]);
        let mut chains = items.unique().map(|item| vec![item]).collect_vec();
        for (left, right) in &self.pairs {
            let mut front = take_chain_with(left, &mut chains)?;
            let mut back = take_chain_with(right, &mut chains)?;
            if !self.is_directed && front.last() != Some(&left) {
                front.reverse();
            }
            if !self.is_directed && back.first() != Some(&right) {
                back.reverse();
            }
            if front.last() != Some(&left) || back.first() != Some(&right) {
                return None;
            }
            front.append(&mut back);
            chains.push(front);
        }
        Some(chains.len() as i128)
    }
}

fn take_chain_with<'a>(item: &Value, chains: &mut Vec<Vec<&'a Value>>) -> Option<Vec<&'a Value>> {
    let index = chains.iter().position(|chain| chain.contains(&item))?;
    Some(chains.remove(index))
}
