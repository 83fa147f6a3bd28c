//! The gap method: to keep a kind apart, arrange the others first. No two of the kind are side by
//! side just if they take different gaps between the others.

use itertools::Itertools;

use super::arrangement::{Seating, seating};
use crate::counting::explanation::condition::measure_of;
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::draw::{Draw, pool};
use crate::counting::explanation::formula::{Formula, binomial, factorial, falling, number};
use crate::counting::explanation::method::PRODUCT_RULE;
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::sketch::Sketch;
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::step::Step;
use crate::counting::measure::{Measure, Term};
use crate::counting::value::Value;

/// A kind whose objects may not be side by side.
struct KeptApart<'a> {
    kind: &'a Value,
    objects: Vec<Value>,
}

/// How many objects a seating keeps apart, and how many others it has.
struct Gaps {
    apart: i128,
    others: i128,
    is_circle: bool,
}

/// Different objects with one kind kept apart, or with two kinds that must therefore alternate.
pub fn gaps(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let seating = seating(problem)?;
    let kinds = problem
        .tests
        .iter()
        .map(|test| KeptApart::by(test, &seating));
    let kinds: Vec<KeptApart> = kinds.collect::<Option<_>>()?;
    let (first, later) = kinds.split_first()?;
    let apart = first.objects.len() as i128;
    let gaps = Gaps {
        apart,
        others: seating.draw.size - apart,
        is_circle: seating.is_circle,
    };
    if gaps.others == 0 {
        return None;
    }
    let name = solver.wording.group(first.kind);
    match later {
        [] => Some(gaps.filled_by(&name)),
        [second] if second.objects.len() as i128 == gaps.others && !first.overlaps(second) => {
            Some(gaps.alternating(&name, &solver.wording.group(second.kind)))
        }
        _ => None,
    }
}

impl KeptApart<'_> {
    /// The test must be `apart(K)`, in a row or a circle as the seating is.
    fn by<'a>(test: &'a Term, seating: &Seating) -> Option<KeptApart<'a>> {
        let (Measure::Apart { ring }, kinds) = measure_of(test)? else {
            return None;
        };
        if ring != seating.is_circle {
            return None;
        }
        let kind = *kinds.first()?;
        let objects = seating.draw.of_kind(kind)?;
        Some(KeptApart { kind, objects })
    }

    fn overlaps(&self, other: &KeptApart) -> bool {
        self.objects
            .iter()
            .any(|object| other.objects.contains(object))
    }
}

impl Gaps {
    /// The orders of the others. In a circle one of them is held still.
    fn orders_of_others(&self) -> Formula {
        factorial(self.others - i128::from(self.is_circle))
    }

    /// Arranges the others, and puts the kind with this name into their gaps.
    fn filled_by(&self, name: &str) -> Derivation {
        let Gaps {
            apart,
            others,
            is_circle,
        } = *self;
        let gaps = if is_circle { others } else { others + 1 };
        let (shape, ends) = if is_circle {
            ("in a circle, holding one of them still", "")
        } else {
            ("in a row", ", counting the two ends")
        };
        let arranging = format!("Set {name} aside, and arrange the other {others} {shape}");
        let filling = format!(
            "That makes {gaps} gaps{ends}. The {apart} that were set aside stay apart just if they take \
             different gaps, so give each a gap in turn"
        );
        let arranged = self.orders_of_others();
        let filled = falling(gaps, apart);
        let steps = [
            Step::gives(arranging, &arranged),
            Step::gives(filling, &filled),
        ];
        Derivation::new("filling gaps", steps, arranged * filled)
            .sketched(Sketch::gaps(others, is_circle))
            .concluding("Multiply")
    }

    /// The others are kept apart too, so all that is open is which kind starts.
    fn alternating(&self, name: &str, other_name: &str) -> Derivation {
        let Gaps {
            apart,
            others,
            is_circle,
        } = *self;
        let claim = format!("{name} and {other_name} must alternate");
        let (patterns, reason) = match (apart.abs_diff(others), is_circle) {
            (0, true) => (
                1,
                "Hold one item still, which settles the places of each kind",
            ),
            (0, false) => (2, "Either kind can start, so there are 2 patterns"),
            (1, false) => (1, "The larger kind must start, so there is one pattern"),
            _ => {
                let words =
                    format!("So {claim}, which {apart} of one and {others} of the other cannot do");
                return Derivation::impossible(words);
            }
        };
        let count = number(patterns) * factorial(apart) * self.orders_of_others();
        Derivation::one_step(PRODUCT_RULE, "Arrange each kind in its own places", count)
            .prefaced(format!("Here {claim}. {reason}"))
    }
}

/// The copies of one item are kept apart, so all that matters is which gaps they take.
pub fn gaps_for_copies(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let draw = problem
        .draw()
        .filter(|draw| draw.is_permutation() && draw.is_multiset)?;
    let item = item_kept_apart(&problem.tests, &draw)?;
    let mut rest = draw.objects()?;
    rest.retain(|object| *object != item);
    let others = rest.len() as i128;
    let arranged = solver.solve(&problem.drawing(&draw, pool(rest, others), []))?;

    let name = item.brief();
    let copies = draw.size - others;
    let gaps = others + 1;
    let choosing = format!("No gap may take two of {name}, so choose {copies} different gaps");
    let chosen = Derivation::one_step(PRODUCT_RULE, choosing, binomial(gaps, copies));
    let count = arranged.formula.clone() * chosen.formula.clone();
    let arranging = format!("Set every {name} aside, and arrange the other {others}");
    let filling = format!("That makes {gaps} gaps, counting the two ends");
    let parts = vec![(arranging, arranged), (filling, chosen)];
    Some(
        Derivation::of_parts("filling gaps", parts, count)
            .sketched(Sketch::gaps(others, false))
            .concluding("Multiply"),
    )
}

/// The item, if the only test is that the copies of one item are apart in a row.
fn item_kept_apart(tests: &[Term], draw: &Draw) -> Option<Value> {
    let test = tests.iter().exactly_one().ok()?;
    let (Measure::Apart { ring: false }, kinds) = measure_of(test)? else {
        return None;
    };
    let copies = draw.of_kind(kinds.first()?)?;
    copies.into_iter().all_equal_value().ok()
}
