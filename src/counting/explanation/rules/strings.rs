//! Words with a condition on a kind that is kept apart, on their runs, or on which counts are even.

use itertools::Itertools;

use crate::counting::explanation::condition::kind_counted;
use crate::counting::explanation::condition::{MeasureTest, allowed, is, measure_of, period};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::draw::Draw;
use crate::counting::explanation::english::{choice_of, in_words, listed};
use crate::counting::explanation::formula::{Formula, binomial, number, power, series, signed_sum};
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::wording::Wording;
use crate::counting::measure::{Measure, Reduce, Term};
use crate::counting::value::Value;

/// The sum for parities has a term for each subset of the tests.
const MOST_PARITIES: usize = 3;
/// Shorter words are plainer by cases on the counts.
const SHORTEST_FOR_PARITIES: i128 = 6;

/// The draw, if it makes words of one positive length, under some condition.
fn word_draw(problem: &Problem) -> Option<Draw> {
    let draw = problem.draw()?;
    let applies = draw.is_ordered && draw.repeats && draw.size > 0 && !problem.tests.is_empty();
    applies.then_some(draw)
}

/// Words in which no two entries of one kind are side by side.
struct KeptApart {
    kind: Value,
    size: i128,
    /// How many objects are of the kind, and how many are not.
    objects_of_kind: i128,
    other_objects: i128,
    /// How many entries may be of the kind.
    counts: Vec<i128>,
}

/// So many of one kind, with no two side by side, by the gap method: the other entries make gaps,
/// and each gap takes at most one of the kind.
pub(super) fn gaps(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    Some(KeptApart::of(problem)?.derive(&solver.wording))
}

impl KeptApart {
    /// One test must be `apart(K)`, and the others, of which there are some, see only `count(K)`.
    fn of(problem: &Problem) -> Option<KeptApart> {
        let draw = word_draw(problem)?;
        let (apart, rest) =
            problem.partition_tests(|test| is(test, Measure::Apart { ring: false }));
        if rest.is_empty() {
            return None;
        }
        let (_, kinds) = measure_of(apart.iter().exactly_one().ok()?)?;
        let kind = *kinds.first()?;
        let objects_of_kind = draw.of_kind(kind)?.len() as i128;
        let is_count = |part: &Term| is(part, Measure::CountOf) && kind_counted(part) == Some(kind);
        let most_apart = (draw.size + 1) / 2;
        Some(KeptApart {
            kind: kind.clone(),
            size: draw.size,
            objects_of_kind,
            other_objects: draw.stock - objects_of_kind,
            counts: allowed(&rest, is_count, 0..=most_apart)?,
        })
    }

    /// The words in which `taken` entries are of the kind.
    fn words_with(&self, taken: Formula) -> Formula {
        let others = (number(self.size) - taken.clone()).evaluated();
        let gaps = (others.clone() + 1).evaluated();
        binomial(gaps, taken.clone())
            * power(self.objects_of_kind, taken)
            * power(self.other_objects, others)
    }

    fn derive(&self, wording: &Wording) -> Derivation {
        let things = wording.thing(&self.kind);
        let name = &things.many;
        if self.counts.is_empty() {
            let words = format!("There is no room to keep so many {name} apart");
            return Derivation::impossible(words);
        }
        let k = wording.unused_name("k");
        let opening;
        let mut words;
        if let [only] = self.counts[..] {
            let others = self.size - only;
            opening = format!(
                "Set aside the {} {}",
                in_words(only),
                things.for_number(only)
            );
            words = format!(
                "The other {others} make {} gaps, counting the two ends. To keep the {name} apart, choose {only} different gaps",
                others + 1
            );
        } else {
            opening = format!(
                "The number {k} of {name} can be {}",
                choice_of(&self.counts)
            );
            words = format!(
                "The others make {} - {k} gaps, counting the two ends. Choose {k} of them",
                self.size + 1
            );
        }
        if self.objects_of_kind > 1 || self.other_objects > 1 {
            words += ", and then what goes in each place";
        }
        let count = series(&k, &self.counts, |taken| self.words_with(taken));
        Derivation::one_step("filling gaps", words, count).prefaced(opening)
    }
}

/// Whether a term reduces the lengths of all the runs in this way, as `max(runs)` does.
pub(super) fn is_of_runs(term: &Term, reduce: Reduce) -> bool {
    let Term::Apply(op, lists) = term else {
        return false;
    };
    *op == reduce.into() && lists.iter().all(is_all_runs)
}

/// Whether a term is `runs`, with no kind named.
fn is_all_runs(term: &Term) -> bool {
    matches!(measure_of(term), Some((Measure::Runs { ring: false }, kinds)) if kinds.is_empty())
}

/// A set number of runs. A word is settled by its first entry, the places at which it changes, and
/// what it changes to.
pub(super) fn runs(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let draw = word_draw(problem)?;
    if draw.items.has_copies() || draw.stock < 2 {
        return None;
    }
    let changes = allowed_changes(&problem.tests, draw.size)?;
    let later_places = draw.size - 1;
    let rest = series(&solver.wording.unused_name("k"), &changes, |changes| {
        binomial(later_places, changes.clone()) * power(draw.stock - 1, changes)
    });
    let first = format!("Pick the first {}", solver.wording.noun);
    let later = format!(
        "A new run starts at {} of the other {later_places} places. \
         Choose those, and for each a value that differs from the one before",
        choice_of(&changes)
    );
    let factors = [(first, number(draw.stock)), (later, rest)];
    Some(Derivation::multiplying(factors))
}

/// How often a word may change, if the tests see only its number of runs and some number passes.
fn allowed_changes(tests: &[Term], size: i128) -> Option<Vec<i128>> {
    let runs = allowed(tests, |part| is_of_runs(part, Reduce::Size), 1..=size)?;
    if runs.is_empty() {
        return None;
    }
    Some(runs.iter().map(|runs| runs - 1).collect())
}

/// A test that the count of a kind is even, or that it is odd.
struct Parity {
    kind: Value,
    objects: Vec<Value>,
    is_odd: bool,
}

/// The counts of a few kinds that share no item must each be even or odd.
///
/// This is the roots-of-unity filter. (1 + (-1)^c) / 2 is 1 for an even count c and 0 for an odd
/// one, and a minus turns that round. Multiplying these out gives a term for each set of kinds, in
/// which the objects of those kinds weigh -1.
pub(super) fn parities(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let draw = word_draw(problem)?;
    let parities = disjoint_parities(&problem.tests, &draw)?;
    if let [only] = &parities[..] {
        return only.by_itself(&solver.wording, &draw);
    }
    let subsets = 1_i128 << parities.len();
    let terms = parities
        .iter()
        .powerset()
        .map(|negated| signed_weight(&draw, &negated))
        .filter(|(_, weight)| !weight.is_zero());
    let count = signed_sum(terms) / subsets;
    let names = listed(
        parities
            .iter()
            .map(|parity| solver.wording.kind(&parity.kind)),
    );
    let opening = format!(
        "Give each item the weight 1 or -1, and each sequence the product of its weights. \
         Then all the sequences together weigh (the sum of the weights)^{}, \
         and a kind with weight -1 changes the sign exactly when its count is odd",
        draw.size
    );
    let words = format!(
        "Average over the {subsets} ways to weigh {names}, \
         changing the sign where an odd count is wanted. The unwanted sequences cancel"
    );
    Some(Derivation::one_step("cancelling signs", words, count).prefaced(opening))
}

impl Parity {
    /// The words that pass this test alone. A short word is left to cases on the count.
    fn by_itself(&self, wording: &Wording, draw: &Draw) -> Option<Derivation> {
        const LONGEST_BY_CASES: i128 = 9;
        let Draw { size, stock, .. } = *draw;
        let inside = self.objects.len() as i128;
        let outside = stock - inside;
        let things = wording.thing(&self.kind).many;
        let wanted = if self.is_odd { "odd" } else { "even" };
        if inside == outside {
            let free = format!(
                "Pick the first {} freely",
                wording.counted_entries(size - 1)
            );
            let last = format!(
                "Whatever they are, exactly half of the choices for the last make the number of \
                 {things} {wanted}"
            );
            let factors = [(free, power(stock, size - 1)), (last, number(inside))];
            return Some(Derivation::multiplying(factors));
        }
        if size <= LONGEST_BY_CASES {
            return None;
        }
        let opening = format!(
            "Those with k {things} number C({size}, k) {inside}^k {outside}^({size} - k). By the \
             binomial theorem these add up to ({outside} + {inside})^{size}, and with alternating \
             signs to ({outside} - {inside})^{size}"
        );
        let how = if self.is_odd { "difference" } else { "sum" };
        let words = format!("Half the {how} of the two keeps just the terms with k {wanted}");
        let terms = [
            (true, power(stock, size)),
            (!self.is_odd, power(outside - inside, size)),
        ];
        Some(
            Derivation::one_step("the binomial theorem", words, signed_sum(terms) / 2)
                .prefaced(opening),
        )
    }
}

/// What each test asks, if they are few, all ask for a parity, and no two count the same object.
fn disjoint_parities(tests: &[Term], draw: &Draw) -> Option<Vec<Parity>> {
    if tests.len() > MOST_PARITIES || draw.size < SHORTEST_FOR_PARITIES {
        return None;
    }
    let parities = tests.iter().map(|test| parity_asked_by(test, draw));
    let parities: Vec<Parity> = parities.collect::<Option<_>>()?;
    let are_disjoint = parities
        .iter()
        .flat_map(|parity| parity.objects.iter().unique())
        .all_unique();
    are_disjoint.then_some(parities)
}

fn parity_asked_by(test: &Term, draw: &Draw) -> Option<Parity> {
    let tests = std::slice::from_ref(test);
    let counts = MeasureTest::of(tests, |part| is(part, Measure::CountOf))?.measures;
    let count = counts.into_iter().exactly_one().ok()?;
    if period(tests, &count)? != 2 {
        return None;
    }
    let [remainder] = allowed(tests, |part| *part == count, 0..=1)?[..] else {
        return None;
    };
    let kind = kind_counted(&count)?;
    Some(Parity {
        kind: kind.clone(),
        objects: draw.of_kind(kind)?,
        is_odd: remainder == 1,
    })
}

/// Whether a term is added, and the term: the weight of all words when these kinds weigh -1.
fn signed_weight(draw: &Draw, negated: &[&Parity]) -> (bool, Formula) {
    let negative: usize = negated.iter().map(|parity| parity.objects.len()).sum();
    let sum_of_weights = draw.stock - 2 * negative as i128;
    let sign_changes = negated.iter().filter(|parity| parity.is_odd).count();
    (sign_changes % 2 == 0, power(sum_of_weights, draw.size))
}
