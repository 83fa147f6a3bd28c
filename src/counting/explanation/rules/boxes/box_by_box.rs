//! Different items in named boxes, where the tests see the sizes of only some of the boxes. Fill
//! those in turn, and let each item that is left go into any of the others.

use itertools::Itertools;

use super::family::of_different_items;
use super::unnamed_sizes::MOST_ROWS;
use crate::counting::explanation::condition::MeasureTest;
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::english::{choice_of, either};
use crate::counting::explanation::formula::{Formula, binomial, number, power, product, series};
use crate::counting::explanation::listing::{bounded_compositions, try_filter};
use crate::counting::explanation::method::CASES;
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::family::Boxes;
use crate::counting::measure::Term;
use crate::counting::value::Value;

const MOST_BOXES: usize = 200;
const MOST_NAMED: usize = 3;

/// So many items, the names of the boxes that the tests see, and those of the others.
struct Sharing {
    items: i128,
    seen: Vec<String>,
    unseen: Vec<String>,
}

pub fn box_by_box(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let family = of_different_items(problem).filter(|family| family.sizes.is_none())?;
    let Boxes::Named(boxes) = family.boxes else {
        return None;
    };
    let boxes = usize::try_from(boxes)
        .ok()
        .filter(|boxes| *boxes <= MOST_BOXES)?;
    let box_of = |part: &Term| part.position(None).filter(|place| *place < boxes);
    let test = MeasureTest::of(&problem.tests, |part| box_of(part).is_some())?;
    let seen = test.measures.iter().filter_map(box_of).collect_vec();
    if !(1..boxes).contains(&seen.len()) {
        return None;
    }
    // The last size is that of all the other boxes together.
    let candidates = bounded_compositions(family.size, &vec![family.size; seen.len() + 1])?;
    let cases = try_filter(candidates, |sizes| {
        test.holds(sizes.iter().copied().map(Value::number))
    })?;
    let name = |place: usize| solver.wording.entry(place);
    let sharing = Sharing {
        items: family.size,
        unseen: (0..boxes)
            .filter(|place| !seen.contains(place))
            .map(name)
            .collect(),
        seen: seen.into_iter().map(name).collect(),
    };
    match &cases[..] {
        [] => None,
        [only] => Some(Derivation::multiplying(sharing.factors(only))),
        _ if cases.len() <= MOST_ROWS => Some(sharing.table(&cases)),
        _ => sharing.over_one_size(&solver.wording.unused_name("k"), &cases),
    }
}

impl Sharing {
    /// The choices for these sizes of the boxes that are seen, each with its sentence.
    fn factors(&self, sizes: &[i128]) -> Vec<(String, Formula)> {
        let mut factors = Vec::new();
        let mut left = self.items;
        for (name, &size) in self.seen.iter().zip(sizes) {
            let other = if left < self.items { "other " } else { "" };
            let words = match size {
                0 => format!("Nothing goes to {name}"),
                _ => format!("Choose {size} of the {other}{left} items for {name}"),
            };
            factors.push((words, binomial(left, size)));
            left -= size;
        }
        if left > 0 {
            let words = format!("Each item that is left goes to {}", self.elsewhere());
            factors.push((words, power(self.unseen.len() as i128, left)));
        }
        factors
    }

    fn elsewhere(&self) -> String {
        if self.unseen.len() > MOST_NAMED {
            return format!("one of the other {} boxes", self.unseen.len());
        }
        either(self.unseen.iter().cloned())
    }

    fn table(&self, cases: &[Vec<i128>]) -> Derivation {
        let words = format!(
            "List the numbers of items that meet the condition. In each case choose those items, \
             and send each of the rest to {}",
            self.elsewhere()
        );
        let row = |sizes: &Vec<i128>| {
            let ways = product(self.factors(sizes).into_iter().map(|(_, ways)| ways));
            (sizes.iter().map(i128::to_string).collect(), ways)
        };
        let headings = self.seen.iter().map(String::as_str).chain(["the rest"]);
        Derivation::tabulating(
            words,
            &headings.collect_vec(),
            cases.iter().map(row).collect(),
        )
    }

    /// A sum over the size of the only box that is seen, whose index is `letter`.
    fn over_one_size(&self, letter: &str, cases: &[Vec<i128>]) -> Option<Derivation> {
        let name = self.seen.iter().exactly_one().ok()?;
        let sizes = cases
            .iter()
            .filter_map(|sizes| sizes.first().copied())
            .collect_vec();
        let count = series(letter, &sizes, |size| {
            let rest = (number(self.items) - size.clone()).evaluated();
            binomial(self.items, size) * power(self.unseen.len() as i128, rest)
        });
        let words = format!(
            "Choose {} of the {} items for {name}, send each of the rest to {}, and add",
            choice_of(&sizes),
            self.items,
            self.elsewhere()
        );
        Some(Derivation::one_step(CASES, words, count))
    }
}
