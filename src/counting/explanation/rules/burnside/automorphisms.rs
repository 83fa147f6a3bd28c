//! Burnside's table for colourings, or sets of vertices or edges, under a graph's automorphisms.

use indexmap::IndexMap;
use itertools::Itertools;

use super::motions::{lengths_in_words, written_out};
use super::table::{Line, averaging};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::formula::{number, power};
use crate::counting::explanation::method::DIRECT;
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::measure::Term;
use crate::counting::question::Question;
use crate::counting::symmetry::{Group, cycles_of};

/// Several kinds of automorphism may share a line, but more than this would not fit the table.
const MOST_KINDS: usize = 40;

pub(crate) fn automorphisms(_: &Solver, problem: &Problem) -> Option<Derivation> {
    let Group::Own(action) = problem.symmetry.as_deref()? else {
        return None;
    };
    let condition = Term::all(problem.tests.clone());
    let question = Question::of(problem.family.clone()).with_condition(condition);
    let kinds = action.table(&question, MOST_KINDS).ok()??;
    let is_of_edges = kinds.first()?.cycles_of_edges.is_some();
    let has_every_size = problem.sizes()? == (0..=problem.family.pool()?.items.letters());
    let is_free = problem.tests.is_empty() && has_every_size;
    let mut lines = IndexMap::new();
    for kind in kinds {
        let of_vertices = cycles_of(&kind.motion)
            .iter()
            .map(Vec::len)
            .sorted()
            .collect_vec();
        let cycles = kind.cycles_of_edges.as_ref().unwrap_or(&of_vertices);
        let lengths = cycles.iter().map(|length| *length as i128).collect_vec();
        let mut names = vec![written_out(&kind.motion)];
        names.extend(is_of_edges.then(|| lengths_in_words(&lengths)));
        let fixed = if is_free {
            power(2, lengths.len() as i128)
        } else {
            number(kind.fixed.clone())
        };
        let key = (of_vertices, lengths, kind.fixed);
        let line = lines.entry(key).or_insert(Line {
            names,
            symmetries: 0,
            fixed,
        });
        line.symmetries = line
            .symmetries
            .checked_add(kind.symmetries.try_into().ok()?)?;
    }
    let headings = ["on the vertices, from 1", "cycles of the edges"];
    let headings = &headings[..=usize::from(is_of_edges)];
    let lines = lines.into_values().collect();
    if is_free {
        return averaging(
            headings,
            "Such a set has all of each cycle, or none of it",
            lines,
        );
    }
    let how = "Such a member is the same all round each cycle, and these were counted directly";
    let mut derivation = averaging(headings, how, lines)?;
    derivation.methods.push(DIRECT);
    Some(derivation)
}
