//! Words up to a relabeling of their items: by Stirling numbers, or by Burnside's lemma for pairs of
//! a motion and a relabeling, which is de Bruijn's theorem.

use itertools::Itertools;

use super::motions::{lengths_in_words, motion_kinds};
use super::table::{Line, averaging};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::formula::{Formula, number, power, product, series};
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::family::Family;
use crate::counting::symmetry::each_cycle_type;

const MOST_PLACES: usize = 1000;
const MOST_ITEMS_IN_A_TABLE: i128 = 5;

/// All the words of one size.
pub(crate) fn relabeling(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let Family::Words(words) = &problem.family else {
        return None;
    };
    let size = words
        .0
        .size()
        .filter(|size| (1..=MOST_PLACES).contains(size))?;
    let items = words.0.items.letters();
    if !problem.tests.is_empty() || items == 0 {
        return None;
    }
    let group = problem.symmetry.as_deref()?;
    if group.order(size).ok()? == 1_u8.into() {
        return Some(by_patterns(solver, size as i128, items));
    }
    if items > MOST_ITEMS_IN_A_TABLE {
        return None;
    }
    let mut lines: Vec<Line> = Vec::new();
    let mut fixing_none = 0;
    for kind in motion_kinds(&problem.family, group, size)? {
        for (lengths, alike) in relabelings(items as usize)? {
            let fixed = unchanged(&kind.cycles, &lengths);
            let symmetries = kind.symmetries * alike;
            let names = vec![kind.name.clone(), name_of(&lengths)];
            let is_same = |line: &&mut Line| line.names == names && line.fixed == fixed;
            match lines.iter_mut().find(is_same) {
                _ if fixed.is_zero() => fixing_none += symmetries,
                Some(line) => line.symmetries += symmetries,
                None => lines.push(Line {
                    names,
                    symmetries,
                    fixed,
                }),
            }
        }
    }
    lines.extend((fixing_none > 0).then(|| Line {
        names: vec!["any other pair".to_owned(), String::new()],
        symmetries: fixing_none,
        fixed: number(0),
    }));
    let how = "Each is a motion with a relabeling. The first item in a cycle of places settles the \
               rest, and must come back to itself when it is relabeled once for each of them";
    averaging(&["motion", "cycles of the items"], how, lines)
}

/// A class is a way to split the places into groups of equal entries.
fn by_patterns(solver: &Solver, size: i128, items: i128) -> Derivation {
    let most = items.min(size);
    let words = format!(
        "Only which places hold equal items matters, so split the {size} places into at most \
         {most} unnamed groups"
    );
    let groups = (1..=most).collect_vec();
    let count = series(&solver.wording.unused_name("k"), &groups, |groups| {
        Formula::call("stirling2", [number(size), groups])
    });
    Derivation::one_step("Stirling numbers", words, count)
}

/// The ascending lengths of the cycles of each kind of relabeling, and how many are of that kind.
fn relabelings(items: usize) -> Option<Vec<(Vec<i128>, usize)>> {
    let mut kinds = Vec::new();
    let listing = each_cycle_type(items, &|_| true, &mut |lengths, alike| {
        let lengths = lengths
            .iter()
            .rev()
            .map(|length| *length as i128)
            .collect_vec();
        kinds.push(usize::try_from(alike).ok().map(|alike| (lengths, alike)));
        Ok(())
    });
    listing.ok()?;
    kinds.into_iter().collect()
}

fn name_of(lengths: &[i128]) -> String {
    if lengths.iter().all(|length| *length == 1) {
        return "no relabeling".to_owned();
    }
    lengths_in_words(lengths)
}

/// A cycle of places can start with any item whose own cycle divides it.
fn unchanged(cycles: &[i128], of_items: &[i128]) -> Formula {
    let fitting =
        |length: &i128| -> i128 { of_items.iter().filter(|own| length % **own == 0).sum() };
    let choices = cycles.iter().map(fitting).sorted().dedup_with_count();
    product(choices.map(|(cycles, items)| power(items, cycles as i128)))
}
