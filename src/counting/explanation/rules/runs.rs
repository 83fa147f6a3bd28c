//! Words of two items, by their runs.
//!
//! The runs alternate between the items. So the first item, the number of runs and the count of
//! each item settle how often each pair of neighbours occurs. What is left is to cut the copies of
//! each item into its runs, which is a choice of gaps.

use std::iter::repeat_n;

use itertools::{Itertools, iproduct};

use crate::counting::explanation::condition::{MeasureTest, is, kind_counted, measure_of};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::draw::Draw;
use crate::counting::explanation::english::{counted, in_words};
use crate::counting::explanation::formula::{Formula, binomial, number};
use crate::counting::explanation::listing::try_filter;
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::wording::Wording;
use crate::counting::measure::{Measure, Op, Reduce, Term};
use crate::counting::value::Value;

/// The cases that are tried are quadratic in this.
const LONGEST: usize = 40;
const MOST_ROWS: usize = 12;

/// The copies of one item in a word, and how many runs they make.
struct Share<'a> {
    item: &'a Value,
    copies: usize,
    runs: usize,
}

/// The share of the item that comes first, and that of the other.
type Case<'a> = [Share<'a>; 2];

/// Tests that count runs or pairs of neighbours, and perhaps items.
pub(super) fn of_two_items(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let draw = problem.draw().filter(Draw::is_word)?;
    let size = usize::try_from(draw.size)
        .ok()
        .filter(|size| (2..=LONGEST).contains(size))?;
    let (one, other) = draw.objects()?.into_iter().collect_tuple()?;
    let is_settled = |part: &Term| {
        let is_end = part
            .position(None)
            .is_some_and(|place| place == 0 || place == size - 1);
        counts_runs(part) || kind_counted(part).is_some() || is_end
    };
    let measures = MeasureTest::of(&problem.tests, is_settled)?.measures;
    if one == other || !measures.iter().any(counts_runs) {
        return None;
    }
    let cases = iproduct!([[&one, &other], [&other, &one]], 1..=size, 1..=size);
    let cases = cases.map(|([first, second], copies, runs)| {
        [
            Share {
                item: first,
                copies,
                runs: runs.div_ceil(2),
            },
            Share {
                item: second,
                copies: size - copies,
                runs: runs / 2,
            },
        ]
    });
    let possible = cases.filter(|case| case.iter().all(Share::is_possible));
    let passing = try_filter(possible, |case| {
        problem.passes(&problem.tests, example(case))
    })?;
    if !(1..=MOST_ROWS).contains(&passing.len()) {
        return None;
    }
    let words = "The runs of the two kinds alternate, so the condition depends only on which starts \
                 and on how many there are of each. To cut n copies into r runs, choose r - 1 of \
                 the n - 1 gaps between them";
    let rows = passing.iter().map(|case| row(&solver.wording, case));
    Some(Derivation::tabulating(words, &["case"], rows.collect()))
}

/// Whether a term is a number of runs, or how often two items are neighbours.
fn counts_runs(term: &Term) -> bool {
    if let Term::Apply(Op::Reduce(Reduce::Size), lists) = term {
        return lists
            .iter()
            .all(|list| is(list, Measure::Runs { ring: false }));
    }
    let Some((Measure::Occurrences { ring: false }, blocks)) = measure_of(term) else {
        return false;
    };
    blocks
        .iter()
        .all(|block| block.to_entries().is_ok_and(|items| items.len() == 2))
}

/// The word of a case in which only the first run of each item is longer than 1.
fn example(case: &Case) -> Vec<Value> {
    let [first, second] = case;
    let mut word = Vec::new();
    for (run, share) in (0..first.runs + second.runs).zip(case.iter().cycle()) {
        let length = if run < 2 {
            share.copies - share.runs + 1
        } else {
            1
        };
        word.extend(repeat_n(share.item.clone(), length));
    }
    word
}

fn row(wording: &Wording, [first, second]: &Case) -> (Vec<String>, Formula) {
    let words = format!(
        "{} first, {}, and {}",
        first.item.brief(),
        first.in_words(wording),
        second.in_words(wording)
    );
    (vec![words], first.cuts() * second.cuts())
}

impl Share<'_> {
    fn is_possible(&self) -> bool {
        self.runs <= self.copies && (self.runs > 0 || self.copies == 0)
    }

    fn cuts(&self) -> Formula {
        match self.runs {
            0 => number(1),
            runs => binomial(self.copies as i128 - 1, runs as i128 - 1),
        }
    }

    /// Such as "six heads in 4 runs".
    fn in_words(&self, wording: &Wording) -> String {
        let noun = wording.thing(self.item);
        let copies = self.copies as i128;
        format!(
            "{} {} in {}",
            in_words(copies),
            noun.for_number(copies),
            counted(self.runs as i128, "run")
        )
    }
}
