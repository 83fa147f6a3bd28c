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
struct KeptApart {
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
    let name = solver.wording.names_of(&first.objects);
    match later {
        [] => Some(gaps.filled_by(&name)),
        [second] if second.objects.len() as i128 == gaps.others && !first.overlaps(second) => {
            Some(gaps.alternating(&name, &solver.wording.names_of(&second.objects)))
        }
        _ => None,
    }
}

impl KeptApart {
    /// The test must be `apart(K)`, in a row or a circle as the seating is.
    fn by(test: &Term, seating: &Seating) -> Option<KeptApart> {
        let (Measure::Apart { ring }, kinds) = measure_of(test)? else {
            return None;
        };
        if ring != seating.is_circle {
            return None;
        }
        let objects = seating.draw.of_kind(kinds.first()?)?;
        Some(KeptApart { objects })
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
            "That makes {gaps} gaps{ends}. To keep {name} apart, put each in a different gap"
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
        let claim = format!("To be apart, {name} and {other_name} must alternate");
        let mut factors = vec![match (apart.abs_diff(others), is_circle) {
            (0, true) => (
                format!(
                    "{claim}. Turning the circle changes nothing, so hold one of {other_name} still"
                ),
                number(1),
            ),
            (0, false) => (
                format!("{claim}. They are equally many, so either can start"),
                number(2),
            ),
            (1, false) => {
                let more = if apart > others { name } else { other_name };
                (
                    format!("{claim}. There is one more of {more}, so they take both ends"),
                    number(1),
                )
            }
            _ => {
                let words =
                    format!("{claim}, which {apart} of one and {others} of the other cannot do");
                return Derivation::impossible(words);
            }
        }];
        let rest = if is_circle { "the rest of " } else { "" };
        factors.push((
            format!("Arrange {rest}{other_name} in their places"),
            self.orders_of_others(),
        ));
        factors.push((
            format!("Arrange {name} in the places that are left"),
            factorial(apart),
        ));
        Derivation::multiplying(factors)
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

    let name = solver.wording.thing(&item).many;
    let copies = draw.size - others;
    let gaps = others + 1;
    let choosing = format!(
        "The {name} are alike and must be in different gaps, so choose {copies} of the gaps"
    );
    let chosen = Derivation::one_step(PRODUCT_RULE, choosing, binomial(gaps, copies));
    let count = arranged.formula.clone() * chosen.formula.clone();
    let arranging = format!("Set the {name} aside");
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
