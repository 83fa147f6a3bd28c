//! Burnside's lemma: the number of classes is the average, over the symmetries, of the number of
//! members that each leaves unchanged.

use indexmap::IndexMap;
use itertools::Itertools;

use super::fixed::{counted_directly, derived, has_free_cycles};
use super::motions::{MotionKind, cycle_index, is_abstract, motion_kinds};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::draw::Draw;
use crate::counting::explanation::english::counted;
use crate::counting::explanation::formula::{Formula, number, sum};
use crate::counting::explanation::method::DIRECT;
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::step::Step;
use crate::counting::measure::Term;
use crate::counting::question::Question;
use crate::counting::symmetry::Group;

const MOST_ROWS: usize = 14;
const MOST_PLACES: i128 = 5000;
const HEADINGS: &[&str] = &["symmetry", "cycles"];

/// Symmetries with one name, each of which leaves as many members unchanged.
pub(super) struct Line {
    /// The cells that say which they are.
    pub names: Vec<String>,
    pub symmetries: usize,
    pub fixed: Formula,
}

/// Burnside's table, if all of its entries can be derived.
pub(crate) fn table(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let group = problem.symmetry.as_deref()?;
    let draw = problem.draw()?;
    if let Some(derivation) = without_flips(solver, problem, group, draw.size) {
        return Some(derivation);
    }
    let kinds = motions_of(problem, group).filter(|_| tests_are_invariant(problem, group))?;
    let fixed = derived(solver, problem, &draw, &kinds)?;
    let index = cycle_index(&kinds);
    let how = why_unchanged(problem, &draw);
    let mut derivation = averaging(HEADINGS, &how, lines(kinds, fixed))?;
    if is_abstract(group) {
        let words = format!(
            "With a factor `xk` for each cycle of length k, the group's cycle index is `{index}`"
        );
        derivation.steps.insert(1, Step::says(words));
    }
    Some(derivation)
}

/// Burnside's table with the engine's entries. Those may be slow to count, so it is a last resort.
pub(crate) fn counted_table(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let group = problem.symmetry.as_deref()?;
    if let Group::Board(symmetries) = group {
        let kinds = symmetries.iter().map(MotionKind::of_board).collect_vec();
        return from_the_engine(problem, group, &["symmetry"], kinds);
    }
    without_flips(solver, problem, group, problem.draw()?.size)
        .or_else(|| from_the_engine(problem, group, HEADINGS, motions_of(problem, group)?))
}

/// The kinds of symmetry of a draw, if a table has room for them.
fn motions_of(problem: &Problem, group: &Group) -> Option<Vec<MotionKind>> {
    let size = problem.draw()?.size;
    if !(1..=MOST_PLACES).contains(&size) {
        return None;
    }
    let kinds = motion_kinds(&problem.family, group, usize::try_from(size).ok()?)?;
    let rows = kinds.iter().unique_by(|kind| (&kind.name, &kind.cycles));
    (rows.count() <= MOST_ROWS).then_some(kinds)
}

/// Whether each test has the same outcome for all the members of a class.
fn tests_are_invariant(problem: &Problem, group: &Group) -> bool {
    problem.tests.iter().all(|test| group.keeps(test))
}

/// On one place or a ring of two, the table would list each symmetry twice, so drop the flips.
fn without_flips(
    solver: &Solver,
    problem: &Problem,
    group: &Group,
    size: i128,
) -> Option<Derivation> {
    let Group::Ring { turns, flips: true } = *group else {
        return None;
    };
    let (smaller, words) = match size {
        1 => (None, "With one place, the symmetry changes nothing"),
        2 if turns => (
            Some(Group::Ring {
                turns,
                flips: false,
            }),
            "With two places, a flip does nothing that a turn does not, so only the turns matter",
        ),
        _ => return None,
    };
    Some(
        solver
            .solve(&problem.with_symmetry(smaller))?
            .prefaced(words),
    )
}

/// The table with the engine's counts.
fn from_the_engine(
    problem: &Problem,
    group: &Group,
    headings: &[&str],
    kinds: Vec<MotionKind>,
) -> Option<Derivation> {
    let fixed = counted_directly(problem, group)?;
    let mut derivation = averaging(headings, "These were counted directly", lines(kinds, fixed))?;
    derivation.methods.push(DIRECT);
    let question = Question::of(problem.family.clone());
    if group
        .keeps_on(&question, &Term::all(problem.tests.clone()))
        .ok()?
    {
        return Some(derivation);
    }
    let words = "A class counts if any of its members meets the condition, \
                 so take every member of such a class";
    Some(derivation.prefaced(words))
}

/// Says which members of a draw a symmetry leaves unchanged, and how those are counted.
fn why_unchanged(problem: &Problem, draw: &Draw) -> String {
    const OPENING: &str =
        "A symmetry moves the places round in cycles, so all the places of a cycle must";
    if has_free_cycles(problem, draw) {
        return format!("{OPENING} have one colour");
    }
    let kind = if draw.repeats {
        "colour"
    } else {
        "kind of item"
    };
    format!(
        "{OPENING} hold the same {kind}. For each length in turn, choose which cycles get \
         which {kind}. The count is 0 where whole cycles cannot make up the right number of each"
    )
}

/// Pairs each kind of symmetry with its count, and merges those that would read the same.
fn lines(kinds: Vec<MotionKind>, fixed: Vec<Formula>) -> Vec<Line> {
    let mut lines = IndexMap::new();
    for (kind, fixed) in kinds.into_iter().zip(fixed) {
        let key = (kind.name.clone(), kind.cycles, fixed.text.clone());
        let mut names = vec![kind.name, kind.example];
        names.retain(|name| !name.is_empty());
        let line = lines.entry(key).or_insert(Line {
            names,
            symmetries: 0,
            fixed,
        });
        line.symmetries += kind.symmetries;
    }
    lines.into_values().collect()
}

/// The table and its average. `headings` are those of the names, and `how` says where the counts are
/// from.
pub(super) fn averaging(headings: &[&str], how: &str, lines: Vec<Line>) -> Option<Derivation> {
    if lines.len() > MOST_ROWS {
        return None;
    }
    let mut symmetries = 0;
    let mut rows = Vec::new();
    let mut terms = Vec::new();
    for line in lines {
        symmetries += line.symmetries;
        let counts = vec![line.symmetries.to_string(), line.fixed.working()];
        rows.push([line.names, counts].concat());
        if !line.fixed.is_zero() {
            terms.push(number(line.symmetries) * line.fixed);
        }
    }
    let average = sum(terms) / number(symmetries);
    let words = format!(
        "For each of the {}, count the arrangements that it leaves unchanged. {how}",
        counted(symmetries as i128, "symmetry")
    );
    let steps = [
        Step::says(words).with_table(
            headings.iter().chain(&["how many", "unchanged by each"]),
            rows,
        ),
        Step::gives(
            "By Burnside's lemma, the answer is the average over all the symmetries",
            &average,
        ),
    ];
    Some(Derivation::new("Burnside's lemma", steps, average))
}
