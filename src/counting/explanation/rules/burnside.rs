//! Counting up to symmetry: dividing by the size of the group where that is sound, and otherwise Burnside's table.

use indexmap::IndexMap;
use itertools::Itertools;

use super::motions::{Shape, board_motion};
use crate::counting::explanation::condition::{MeasureTest, is};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::draw::Draw;
use crate::counting::explanation::english::counted;
use crate::counting::explanation::formula::{Formula, multinomial, number, product, sum};
use crate::counting::explanation::listing::bounded_compositions;
use crate::counting::explanation::method::DIRECT;
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::step::Step;
use crate::counting::measure::{Measure, Reduce, Term};
use crate::counting::number::Number;
use crate::counting::question::Question;
use crate::counting::symmetry::{Burnside, Group};
use crate::counting::tied::Tied;
use crate::counting::tree::Pool;

const MOST_ROWS: usize = 14;
const LONGEST_RING: i128 = 5000;

/// Whether a test sees which items occur, but not where or how often.
pub(super) fn sees_only_which(test: &Term) -> bool {
    let is_blind = |part: &Term| {
        is(part, Reduce::Distinct)
            || [Measure::Has, Measure::AllOf, Measure::Onto]
                .iter()
                .any(|measure| is(part, *measure))
    };
    MeasureTest::of(std::slice::from_ref(test), is_blind).is_some()
}

/// Orders of different items: no symmetry but the identity leaves one as it is, so every class is the same size.
pub(super) fn division(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let draw = problem.draw().filter(|draw| {
        draw.is_ordered && !draw.repeats && !draw.items.has_copies() && draw.size > 2
    })?;
    let group = problem.symmetry.as_deref()?;
    let (symmetry, overcount, words) = match group {
        Group::Ring {
            turns: true,
            flips: true,
        } => {
            let turns = Group::Ring {
                turns: true,
                flips: false,
            };
            (
                Some(turns.into()),
                2,
                "A ring of different items is never its own mirror image, so flips pair them off"
                    .to_owned(),
            )
        }
        _ => {
            let order = group.order(usize::try_from(draw.size).ok()?) as i128;
            (
                None,
                order,
                format!(
                    "The items are all different, so each class holds exactly {order} of these, one for each symmetry"
                ),
            )
        }
    };
    let opening = if symmetry.is_some() {
        "At first, count mirror images as different"
    } else {
        "At first, ignore the symmetry"
    };
    let all = solver.solve(&Problem {
        symmetry,
        ..problem.clone()
    })?;
    Some(
        all.prefaced(opening)
            .followed_by(words, |all| all / overcount)
            .under_method("the division rule"),
    )
}

/// Symmetries that are alike, and what each leaves unchanged.
struct Line {
    name: String,
    alike: usize,
    fixed: Formula,
}

pub(super) fn table(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let group = problem.symmetry.as_deref()?;
    let draw = match group {
        Group::Board(_) => None,
        _ => Some(
            problem
                .draw()
                .filter(|draw| (1..=LONGEST_RING).contains(&draw.size))?,
        ),
    };
    if let Some(derivation) = draw
        .as_ref()
        .and_then(|draw| without_flips(solver, problem, draw.size))
    {
        return Some(derivation);
    }
    let is_kept = problem.tests.iter().all(|test| group.keeps(test));
    let motions = draw
        .as_ref()
        .map_or(Ok(Vec::new()), |draw| group.kinds(draw.size as usize))
        .ok()?;
    let shapes = motions
        .iter()
        .map(|(motion, _)| {
            Some(
                Tied::of(&problem.family, motion)?
                    .lengths
                    .into_iter()
                    .sorted()
                    .collect_vec(),
            )
        })
        .collect::<Option<Vec<_>>>()?;
    let mut known: IndexMap<&Vec<i128>, Option<Formula>> = IndexMap::new();
    let argued = shapes.iter().map(|cycles| {
        let draw = draw.as_ref().filter(|_| is_kept)?;
        known
            .entry(cycles)
            .or_insert_with(|| fixed(solver, problem, draw, cycles))
            .clone()
    });
    let argued = argued
        .collect::<Option<Vec<_>>>()
        .filter(|argued| !argued.is_empty());
    let how = match (&argued, &draw) {
        (Some(_), Some(Draw { repeats: true, .. })) => {
            ". It moves the places round in cycles, and such a member has one value all round each cycle"
        }
        (Some(_), _) => {
            ". It moves the places round in cycles, and such a member has copies of one item all round each cycle"
        }
        (None, _) => ". These were counted directly",
    };
    let is_derived = argued.is_some();
    let counts = argued.or_else(|| counted_directly(problem, group))?;
    let shape = Shape::of(group);
    let names: Vec<(String, usize)> = match group {
        Group::Board(elements) => elements
            .iter()
            .map(|element| (board_motion(element).to_owned(), 1))
            .collect(),
        _ => motions
            .iter()
            .zip(&shapes)
            .map(|((motion, alike), cycles)| (shape.describe(motion, cycles), *alike))
            .collect(),
    };
    let mut lines: IndexMap<(String, String), Line> = IndexMap::new();
    for ((name, alike), fixed) in names.into_iter().zip(counts) {
        lines
            .entry((name.clone(), fixed.text.clone()))
            .or_insert(Line {
                name,
                alike: 0,
                fixed,
            })
            .alike += alike;
    }
    let order = Some(lines.values().map(|line| line.alike).sum::<usize>())
        .filter(|_| lines.len() <= MOST_ROWS)?;
    let rows = lines.values().map(|line| {
        vec![
            line.name.clone(),
            line.alike.to_string(),
            line.fixed.working(),
        ]
    });
    let total = sum(lines
        .values()
        .filter(|line| !line.fixed.is_zero())
        .map(|line| number(line.alike) * line.fixed.clone()))
        / number(order);
    let words = format!(
        "For each of the {}, count the members that it leaves unchanged{how}",
        counted(order as i128, "symmetry")
    );
    let steps = [
        Step::says(words).with_table(
            [
                if draw.is_some() {
                    "symmetry (and its cycles)"
                } else {
                    "symmetry"
                },
                "how many",
                "unchanged by each",
            ],
            rows,
        ),
        Step::gives(
            "The number of classes is the average number left unchanged",
            &total,
        ),
    ];
    let mut derivation = Derivation::new("Burnside's lemma", steps, total);
    derivation.methods.extend((!is_derived).then_some(DIRECT));
    Some(if is_kept {
        derivation
    } else {
        derivation.prefaced("A class counts if any of its members meets the condition, so take every member of such a class")
    })
}

/// On one place or a ring of two, the table would list each symmetry twice.
fn without_flips(solver: &Solver, problem: &Problem, size: i128) -> Option<Derivation> {
    let (symmetry, words) = match (problem.symmetry.as_deref()?, size) {
        (Group::Ring { flips: true, .. }, 1) => {
            (None, "With one place, the symmetry changes nothing")
        }
        (
            Group::Ring {
                turns: true,
                flips: true,
            },
            2,
        ) => (
            Some(
                Group::Ring {
                    turns: true,
                    flips: false,
                }
                .into(),
            ),
            "With two places, a flip does nothing that a turn does not, so only the turns matter",
        ),
        _ => return None,
    };
    Some(
        solver
            .solve(&Problem {
                symmetry,
                ..problem.clone()
            })?
            .prefaced(words),
    )
}

/// The members that have one item all round each of these cycles.
fn fixed(solver: &Solver, problem: &Problem, draw: &Draw, cycles: &[i128]) -> Option<Formula> {
    if draw.repeats && problem.tests.iter().all(sees_only_which) {
        let size = cycles.len() as i128;
        let plain = Problem {
            symmetry: None,
            ..problem.clone()
        };
        return Some(
            solver
                .solve(&plain.drawing(
                    draw,
                    Pool {
                        items: draw.items.clone(),
                        sizes: size..=size,
                    },
                    problem.tests.clone(),
                ))?
                .formula,
        );
    }
    (draw.is_permutation() && problem.tests.is_empty()).then_some(())?;
    // Longer cycles take their items first, and the copies that are left must fill the rest.
    let mut open = vec![(
        draw.copies()?
            .into_iter()
            .map(|(_, copies)| copies)
            .collect_vec(),
        Vec::new(),
    )];
    for (alike, length) in cycles.iter().rev().dedup_with_count() {
        let mut later = Vec::new();
        for (left, factors) in open {
            for share in bounded_compositions(
                alike as i128,
                &left.iter().map(|copies| copies / length).collect_vec(),
            )? {
                let left = left
                    .iter()
                    .zip(&share)
                    .map(|(copies, cycles)| copies - cycles * length)
                    .collect_vec();
                later.push((left, [&factors[..], &[multinomial(&share)]].concat()));
            }
        }
        open = Some(later).filter(|later| later.len() <= 200)?;
    }
    let terms = open
        .into_iter()
        .map(|(_, factors)| product(factors))
        .sorted_by_key(|term| term.text.clone())
        .dedup_with_count();
    Some(sum(terms.map(|(alike, term)| number(alike) * term)))
}

fn counted_directly(problem: &Problem, group: &Group) -> Option<Vec<Formula>> {
    let question = Question::of(problem.family.clone(), problem.order.clone())
        .with_condition(Term::all(problem.tests.clone()));
    let mut table = Burnside::of(&question, group)
        .ok()??
        .0
        .into_iter()
        .exactly_one()
        .ok()
        .filter(|table| table.rows.len() <= 200)?;
    table
        .rows
        .iter_mut()
        .map(|row| row.count().ok().map(|count| number(Number::from(count))))
        .collect()
}
