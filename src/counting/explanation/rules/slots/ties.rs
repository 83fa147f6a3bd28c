//! Rows with repeats whose tests tie some places together: entries that are forced, stretches that
//! are independent, and two sides that must match.

use indexmap::IndexMap;
use itertools::Itertools;

use super::row::Row;
use crate::counting::explanation::condition::{entry, places};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::effort::spend_on;
use crate::counting::explanation::english::counted;
use crate::counting::explanation::formula::{Formula, number, powers, product};
use crate::counting::explanation::listing::try_filter;
use crate::counting::explanation::method::{PRODUCT_RULE, TRYING};
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::wording::Wording;
use crate::counting::family::{Source, Tuples};
use crate::counting::measure::{Member, Op, Term, Test};
use crate::counting::value::{Collection, Value};

/// The most ways to fill some places that are tried.
const MOST_TRIED: usize = 10_000;
const MOST_ROWS: usize = 19;

/// A row with repeats, and the places that each of its remaining tests sees.
struct TiedRow {
    row: Row,
    seen: Vec<Vec<usize>>,
}

impl TiedRow {
    fn of(problem: &Problem) -> Option<TiedRow> {
        let row = Row::of(problem)?;
        let is_plain = row.repeats && row.objects.iter().all_unique();
        if !is_plain || row.rest.is_empty() || row.slots.iter().any(Vec::is_empty) {
            return None;
        }
        let seen: Vec<Vec<usize>> = row.rest.iter().map(places).collect::<Option<_>>()?;
        let is_inside = |places: &Vec<usize>| places.iter().all(|place| *place < row.slots.len());
        let are_real = seen
            .iter()
            .all(|places| !places.is_empty() && is_inside(places));
        are_real.then_some(TiedRow { row, seen })
    }

    fn tied_places(&self) -> Vec<usize> {
        self.seen
            .iter()
            .flatten()
            .copied()
            .sorted()
            .dedup()
            .collect()
    }

    fn places_except(&self, excluded: &[usize]) -> Vec<usize> {
        let all = 0..self.row.slots.len();
        all.filter(|place| !excluded.contains(place)).collect()
    }

    /// The ways to fill these places with no regard to the ties.
    fn freely(&self, places: &[usize]) -> Formula {
        powers(
            places
                .iter()
                .map(|place| number(self.row.slots[*place].len())),
        )
    }

    /// Every way to fill these places, as a whole row with anything elsewhere, if they are few.
    fn fillings(&self, places: &[usize]) -> Option<impl Iterator<Item = Vec<Value>>> {
        let mut sizes = places.iter().map(|place| self.row.slots[*place].len());
        if sizes.try_fold(1, usize::checked_mul)? > MOST_TRIED {
            return None;
        }
        let choices = self.row.slots.iter().enumerate().map(|(place, slot)| {
            let used = if places.contains(&place) {
                slot.len()
            } else {
                1
            };
            self.row.values(&slot[..used])
        });
        Some(choices.multi_cartesian_product())
    }

    /// How many values fit one place, if that is the same however the others are filled.
    fn constant_choices(&self, problem: &Problem, place: usize) -> Option<usize> {
        let mut others = self.tied_places();
        others.retain(|other| *other != place);
        let mut choices = None;
        for filling in self.fillings(&others)? {
            let fitting = try_filter(self.row.values(&self.row.slots[place]), |value| {
                let mut entries = filling.clone();
                entries[place] = value.clone();
                problem.passes(&self.row.rest, entries)
            })?;
            if fitting.is_empty() || *choices.get_or_insert(fitting.len()) != fitting.len() {
                return None;
            }
        }
        choices
    }

    /// The sets of places that the tests link, directly or through others.
    fn stretches(&self) -> Vec<Vec<usize>> {
        let mut stretches: Vec<Vec<usize>> = Vec::new();
        for seen in &self.seen {
            let is_linked = |other: &mut Vec<usize>| other.iter().any(|place| seen.contains(place));
            let linked = stretches.extract_if(.., is_linked).flatten();
            let merged = linked
                .chain(seen.iter().copied())
                .sorted()
                .dedup()
                .collect();
            stretches.push(merged);
        }
        stretches.sort();
        stretches
    }

    /// One stretch as a problem of its own, with its places numbered afresh.
    fn alone(&self, problem: &Problem, stretch: &[usize]) -> Problem {
        let source = |place: &usize| {
            let values: Collection = self
                .row
                .values(&self.row.slots[*place])
                .into_iter()
                .collect();
            Source::of(place.to_string().into(), Term::Const(values.into()))
        };
        let mut renumbered = |part: &Term| {
            let place = part.position(None)?;
            stretch.iter().position(|own| *own == place).map(entry)
        };
        let tests = self.row.rest.iter().zip(&self.seen);
        let own = tests.filter(|(_, seen)| seen.iter().all(|place| stretch.contains(place)));
        let own = own
            .map(|(test, _)| test.rewrite(&mut renumbered))
            .collect_vec();
        problem.with_family(Tuples::new(stretch.iter().map(source).collect()), own)
    }

    /// How many fillings of the places that a term sees give each of its values.
    fn tally(&self, term: &Term) -> Option<IndexMap<Value, usize>> {
        let mut ways = IndexMap::new();
        for filling in self.fillings(&places(term)?)? {
            spend_on(term)?;
            *ways
                .entry(term.evaluate(&Member::of(filling)).ok()?)
                .or_default() += 1;
        }
        Some(ways)
    }
}

/// The product rule, with one place left to the end because it always has as many values that fit.
pub(crate) fn forced(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let tied = TiedRow::of(problem).filter(|tied| tied.tied_places().len() > 1)?;
    let with_choices = |place| Some((place, tied.constant_choices(problem, place)?));
    let (place, choices) = tied
        .tied_places()
        .into_iter()
        .rev()
        .find_map(with_choices)?;
    let wording = &solver.wording;
    let name = wording.entry(place);
    let others = tied.places_except(&[place]);
    let closing = format!(
        "Whatever was picked, {name} has exactly {} for which {}",
        counted(choices as i128, "value"),
        wording.clauses(&tied.row.rest)
    );
    Some(Derivation::multiplying([
        picking_freely(wording, &tied, &others),
        (closing, number(choices)),
    ]))
}

fn picking_freely(wording: &Wording, tied: &TiedRow, places: &[usize]) -> (String, Formula) {
    let words = format!("Pick {} freely", wording.entries(places));
    (words, tied.freely(places))
}

/// Stretches that no test links are filled one at a time, each by an argument of its own.
pub(crate) fn independent(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let tied = TiedRow::of(problem)?;
    let stretches = tied.stretches();
    let free = tied.places_except(&tied.tied_places());
    if stretches.len() < 2 {
        return None;
    }
    let wording = &solver.wording;
    let mut parts = Vec::new();
    for stretch in &stretches {
        let names = stretch.iter().map(|place| wording.entry(*place)).collect();
        let derivation = solver.solve_naming(names, &tied.alone(problem, stretch))?;
        parts.push((
            format!("Count the ways to fill {}", wording.entries(stretch)),
            derivation,
        ));
    }
    if !free.is_empty() {
        let (words, ways) = picking_freely(wording, &tied, &free);
        let derivation = Derivation::one_step(PRODUCT_RULE, words, ways);
        parts.push(("No condition links the rest".to_owned(), derivation));
    }
    let count = product(parts.iter().map(|(_, part)| part.formula.clone()));
    let derivation = Derivation::of_parts(PRODUCT_RULE, parts, count);
    Some(derivation.concluding("No condition links one part to another, so multiply"))
}

/// An equation whose sides see different places: take a case for each value that they can share.
pub(crate) fn matching_sides(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let tied = TiedRow::of(problem)?;
    let [Term::Apply(Op::Test(Test::Equal), sides)] = &tied.row.rest[..] else {
        return None;
    };
    let (left, right) = sides.iter().collect_tuple()?;
    let seen = [places(left)?, places(right)?];
    if seen.iter().any(Vec::is_empty) || !seen.iter().flatten().all_unique() {
        return None;
    }
    let on_the_right = tied.tally(right)?;
    let mut rows = Vec::new();
    for (value, ways) in tied.tally(left)? {
        if let Some(other) = on_the_right.get(&value) {
            let cells = vec![value.brief(), ways.to_string(), other.to_string()];
            rows.push((
                value.as_number().ok()?.clone(),
                cells,
                number(ways) * number(*other),
            ));
        }
    }
    if !(2..=MOST_ROWS).contains(&rows.len()) {
        return None;
    }
    rows.sort_by(|(one, ..), (other, ..)| one.cmp(other));
    let wording = &solver.wording;
    let [left, right] = [wording.phrase(left)?, wording.phrase(right)?];
    let words = format!(
        "Take cases on the value that {left} shares with {right}. \
         For each, count the ways for either side to make it, and multiply"
    );
    let rows = rows
        .into_iter()
        .map(|(_, cells, ways)| (cells, ways))
        .collect();
    let mut derivation = Derivation::tabulating(words, &["value", "one side", "the other"], rows);
    derivation.methods.push(TRYING);
    let free = tied.places_except(&tied.tied_places());
    if free.is_empty() {
        return Some(derivation);
    }
    let (words, ways) = picking_freely(wording, &tied, &free);
    Some(derivation.followed_by(words, |matched| matched * ways))
}
