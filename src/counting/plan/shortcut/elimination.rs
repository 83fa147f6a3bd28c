//! Linear equations between the unknowns of a sum, the sizes of boxes or the regions of a Venn
//! diagram are eliminated, and only the few unknowns that stay free are gone through.
//!
//! A prefix is some more equations, so the same count serves `nth`, `sample` and `list`.

use itertools::Itertools;
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use crate::counting::algebra::{Affine, Constraints, Points};
use crate::counting::family::{Boxes, Family};
use crate::counting::fault::{OrInternal, Result};
use crate::counting::measure::{LinearForm, Member, Term, Test};
use crate::counting::number::{self, Number};
use crate::counting::plan::forcing::is_forcing;
use crate::counting::plan::planner::{Answer, Request};
use crate::counting::plan::totals::Rows;
use crate::counting::question::Question;
use crate::counting::tree::{Choice, Counter, natural};
use crate::counting::value::Value;

const MOST_UNKNOWNS: usize = 256;
/// With more unknowns than equations by this many, the bounds are not even worked out.
const MOST_FREE: usize = 12;
/// The same where only the values of a key are wanted, for which no walk goes through them all.
const MOST_FREE_FOR_VALUES: usize = 32;
/// So few steps are quicker than any model is set up.
const FEW_STEPS: f64 = 1e4;
const MOST_STEPS: f64 = 1e10;

pub(in crate::counting::plan) fn answer(request: &Request) -> Result<Option<Answer>> {
    let system = System::of(request.question, request.key);
    let Some(system) = system.filter(|it| it.free() <= MOST_FREE) else {
        return Ok(None);
    };
    let key = request.key.map(|key| request.question.normal_form_of(key));
    if !is_forcing() && !system.is_quick(key.as_ref())? {
        return Ok(None);
    }
    Ok(Some(match key {
        Some(key) => Answer::Rows(system.tally(&system.constraints, Some(&key), &[])?),
        None => Answer::counter(system),
    }))
}

/// The values of a linear key under linear tests, which need no counting. It may give up.
pub(in crate::counting::plan) fn values(
    question: &Question,
    key: &Term,
) -> Result<Option<Vec<Value>>> {
    let fits = |system: &System| system.rest == Term::TRUE && system.free() <= MOST_FREE_FOR_VALUES;
    let Some(system) = System::of(question, Some(key)).filter(fits) else {
        return Ok(None);
    };
    let form = LinearForm::of(&question.normal_form_of(key), system.unknowns);
    let Some((key, scale)) = form.and_then(|form| in_integers(&form)) else {
        return Ok(None);
    };
    let Some(points) = Points::of(system.unknowns, &system.constraints, &[key])? else {
        return Ok(Some(Vec::new()));
    };
    let unscaled = |value: i128| Number::from(value).over(&scale).map(Value::Number);
    let values = points.values_of_first()?.into_iter().map(unscaled);
    values.collect::<Result<_>>().map(Some)
}

pub(super) struct System {
    pub unknowns: usize,
    pub total: i128,
    /// The first inequalities say that no unknown is negative.
    pub constraints: Constraints,
    /// How many of the tests link unknowns, each of which a model would need a running total for.
    links: i32,
    /// The tests that are not linear.
    pub rest: Term,
    /// The unknowns count items that can be told apart, and the choices are those items' boxes.
    has_distinct_items: bool,
}

/// How the points are gone through.
struct Course {
    points: Points,
    /// How many free unknowns are given values before a key is known.
    walked: usize,
    /// Each point is looked at. If not, the only quantity is a multiple of the key.
    visits_each: bool,
    key_scale: Number,
}

impl System {
    pub fn of(question: &Question, key: Option<&Term>) -> Option<System> {
        let unknowns = question.family.facts().size?;
        if unknowns > MOST_UNKNOWNS || question.as_drawn {
            return None;
        }
        let mut system = System::of_family(&question.family, unknowns)?;
        let mut rest = Vec::new();
        for test in question.condition.conjuncts() {
            if system.add(test).is_none() {
                rest.push(test.clone());
            }
        }
        system.rest = Term::all(rest);
        let reads_boxes = |term: &Term| term.has(&|part| matches!(part, Term::Contents));
        let reads_boxes = reads_boxes(&system.rest) || key.is_some_and(reads_boxes);
        // The equations would hide the errors of the other tests.
        let fits = system.links > 0 && !reads_boxes && !system.rest.may_fail();
        fits.then_some(system)
    }

    /// How many unknowns the equations leave free, if none of them follows from the others.
    fn free(&self) -> usize {
        self.unknowns
            .saturating_sub(self.constraints.equations.len())
    }

    /// The family's own equation, and that no unknown is negative.
    fn of_family(family: &Family, unknowns: usize) -> Option<System> {
        let mut sum = Affine {
            times: vec![-1; unknowns],
            constant: 0,
        };
        let mut has_slack = false;
        match family {
            Family::Solutions(solutions) => {
                sum.times = (0..solutions.unknowns)
                    .map(|at| -solutions.coefficient(at))
                    .collect();
                sum.constant = solutions.total;
                has_slack = solutions.at_most;
            }
            Family::Distributions(boxes)
                if matches!(boxes.boxes, Boxes::Named(_))
                    && boxes.sizes.is_none()
                    && !boxes.items.has_copies() =>
            {
                sum.constant = boxes.size;
            }
            _ => return None,
        }
        let total = sum.constant;
        let mut constraints = Constraints::default();
        let each_unknown = (0..unknowns).map(|at| Affine::unknown(at, unknowns, 0));
        constraints.inequalities.extend(each_unknown);
        if has_slack {
            constraints.inequalities.push(sum);
        } else {
            constraints.equations.push(sum);
        }
        Some(System {
            unknowns,
            total,
            constraints,
            links: 0,
            rest: Term::TRUE,
            has_distinct_items: matches!(family, Family::Distributions(_)),
        })
    }

    /// Adds a test to the constraints, if it is linear.
    fn add(&mut self, test: &Term) -> Option<()> {
        let (test, form) = LinearForm::of_comparison(test, self.unknowns)?;
        let (mut gap, _) = in_integers(&form)?;
        let unknowns = gap.times.iter().filter(|times| **times != 0).count();
        self.links += i32::from(unknowns > 1 || test == Test::Equal);
        if test == Test::Equal {
            self.constraints.equations.push(gap);
        } else {
            gap.constant -= i128::from(test == Test::Less);
            self.constraints.inequalities.push(gap);
        }
        Some(())
    }

    /// Whether it is likely to beat a model, which has a state for each value of each running total.
    fn is_quick(&self, key: Option<&Term>) -> Result<bool> {
        let states = (self.total as f64).powi(self.links + i32::from(key.is_some()));
        Ok(self.steps(key)? <= states.clamp(FEW_STEPS, MOST_STEPS))
    }

    /// A guess at the steps of its walk, which is infinite if that is not even tried.
    pub fn steps(&self, key: Option<&Term>) -> Result<f64> {
        if self.free() > MOST_FREE {
            return Ok(f64::INFINITY);
        }
        let Some(course) = self.course(&self.constraints, key)? else {
            return Ok(0.0);
        };
        let points = &course.points;
        let uncounted = points.dimension() - points.counted_at_once();
        points.estimate(course.walked.max(uncounted))
    }

    /// `None` if there are no points.
    fn course(&self, constraints: &Constraints, key: Option<&Term>) -> Result<Option<Course>> {
        let linear_key = LinearForm::of(key.unwrap_or(&Term::number(0)), self.unknowns)
            .and_then(|form| in_integers(&form))
            .filter(|_| self.rest == Term::TRUE && !self.has_distinct_items);
        let visits_each = linear_key.is_none();
        let each_unknown = (0..self.unknowns).map(|at| Affine::unknown(at, self.unknowns, 0));
        let (quantities, key_scale) = match linear_key {
            Some((key, scale)) => (vec![key], scale),
            None => (each_unknown.collect(), Number::ONE),
        };
        let Some(points) = Points::of(self.unknowns, constraints, &quantities)? else {
            return Ok(None);
        };
        let walked = if visits_each {
            points.dimension()
        } else {
            usize::from(points.is_first_quantity_free())
        };
        Ok(Some(Course {
            points,
            walked,
            visits_each,
            key_scale,
        }))
    }

    /// The members by their keys. `placed` says how many distinct items each box has already.
    fn tally(
        &self,
        constraints: &Constraints,
        key: Option<&Term>,
        placed: &[i128],
    ) -> Result<Rows> {
        let Some(course) = self.course(constraints, key)? else {
            return Ok(Rows::new());
        };
        let mut rows: FxHashMap<Value, BigUint> = FxHashMap::default();
        course
            .points
            .walk(course.walked, &mut |quantities, points| {
                let row = if course.visits_each {
                    self.row_of_point(quantities, key, placed)?
                } else {
                    let value = Number::from(quantities[0]).over(&course.key_scale)?;
                    let points = points.to_natural().or_internal("a count is natural")?;
                    Some((Value::Number(value), points))
                };
                if let Some((value, members)) = row {
                    *rows.entry(value).or_default() += members;
                }
                Ok(())
            })?;
        Ok(rows.into_iter().collect())
    }

    /// The key of the members with these entries, and how many they are, if they pass every test.
    fn row_of_point(
        &self,
        entries: &[i128],
        key: Option<&Term>,
        placed: &[i128],
    ) -> Result<Option<(Value, BigUint)>> {
        let member = Member::of(entries.iter().copied().map(Value::number));
        if !self.rest.evaluate(&member)?.as_bool()? {
            return Ok(None);
        }
        let value = key.unwrap_or(&Term::TRUE).evaluate(&member)?;
        if !self.has_distinct_items {
            return Ok(Some((value, 1_u8.into())));
        }
        let placed = placed.iter().chain(std::iter::repeat(&0));
        let lacking = entries
            .iter()
            .zip(placed)
            .map(|(size, placed)| natural(size - placed));
        Ok(Some((value, number::multinomial(&lacking.collect_vec())?)))
    }

    /// The members that start with a prefix, whose next unknown is below a bound if there is one.
    fn count(&self, prefix: &[Choice], bound: Option<Choice>) -> Result<BigUint> {
        let mut constraints = self.constraints.clone();
        let beyond = |at: usize, value: i128| Affine::unknown(at, self.unknowns, -value);
        let mut placed = vec![0; self.unknowns];
        if self.has_distinct_items {
            for (chosen, items) in prefix.iter().counts() {
                placed[*chosen as usize] = items as i128;
                constraints
                    .inequalities
                    .push(beyond(*chosen as usize, items as i128));
            }
        } else {
            let settled = prefix.iter().enumerate();
            constraints
                .equations
                .extend(settled.map(|(at, value)| beyond(at, *value)));
        }
        if let Some(bound) = bound {
            let most = bound.saturating_sub(1).min(self.total).max(-1);
            constraints
                .inequalities
                .push(beyond(prefix.len(), most).negated());
        }
        let rows = self.tally(&constraints, None, &placed)?;
        Ok(rows.into_iter().map(|(_, members)| members).sum())
    }
}

impl Counter for System {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        self.count(prefix, None)
    }

    fn below(&mut self, prefix: &[Choice], bound: Choice) -> Result<Option<BigUint>> {
        if self.has_distinct_items || prefix.len() >= self.unknowns {
            return Ok(None);
        }
        self.count(prefix, Some(bound)).map(Some)
    }
}

/// A positive multiple of a form that has only integers of a safe size in it, and which it is.
pub(super) fn in_integers(form: &LinearForm) -> Option<(Affine, Number)> {
    let mut scale = Number::ONE;
    for number in form.coefficients.iter().chain([&form.constant]) {
        let denominator = (number * &scale).to_ratio().denom().clone();
        scale = &scale * &denominator.into();
    }
    let scaled = |number: &Number| {
        let scaled = (number * &scale).to_i128()?;
        (scaled.unsigned_abs() < 1 << 124).then_some(scaled)
    };
    let affine = Affine {
        times: form
            .coefficients
            .iter()
            .map(scaled)
            .collect::<Option<_>>()?,
        constant: scaled(&form.constant)?,
    };
    Some((affine, scale))
}
