//! A Venn diagram with few data leaves too many regions free to go through. Its members are then
//! counted from the corners of their polytope, or the question is refused.

use itertools::Itertools;
use num_bigint::BigUint;

use super::elimination::{self, System, in_integers};
use crate::counting::algebra::{Affine, count_by_cones};
use crate::counting::family::Family;
use crate::counting::fault::{Fault, OrInternal, Result, unless_outgrown};
use crate::counting::measure::{LinearForm, Term};
use crate::counting::plan::forcing::is_forcing;
use crate::counting::plan::planner::{Answer, Request};
use crate::counting::plan::totals::Rows;
use crate::counting::tree::{Choice, Counter};
use crate::counting::value::Value;

/// Trying one corner takes as long as so many steps of the elimination's walk.
const STEPS_OF_A_CORNER: f64 = 10.0;
/// Nobody would wait for more steps than this.
const MOST_STEPS: f64 = 1e9;
const MOST_CORNERS: f64 = 3e6;
/// A model has a state for each value of each running total, and could not keep more than this.
const MOST_STATES: f64 = 1e7;
/// With so few states, a model is quicker.
const FEW_STATES: f64 = 1e4;

pub(in crate::counting::plan) fn answer(request: &Request) -> Result<Option<Answer>> {
    let question = request.question;
    if !matches!(&question.family, Family::Solutions(regions) if !regions.sets.is_empty()) {
        return Ok(None);
    }
    let Some(system) = System::of(question, request.key) else {
        return Ok(None);
    };
    let key = request.key.map(|key| question.normal_form_of(key));
    let steps = unless_outgrown(system.steps(key.as_ref()))?.unwrap_or(f64::INFINITY);
    let states = states_of_a_model(&system);
    let polytope = Polytope::of(&system);
    let is_best = |corners: f64| {
        let is_quicker = STEPS_OF_A_CORNER * corners < steps && states > FEW_STATES;
        system.rest == Term::TRUE && corners <= MOST_CORNERS && (is_quicker || is_forcing())
    };
    match &key {
        None if is_best(polytope.corners(0)) => return Ok(Some(Answer::counter(polytope))),
        Some(key) if is_best(polytope.corners(1)) => {
            let values = unless_outgrown(elimination::values(question, key))?.flatten();
            if let Some(values) = values
                && is_best(polytope.corners(1) * values.len() as f64)
            {
                return Ok(Some(Answer::Rows(polytope.tally(key, values)?)));
            }
        }
        _ => {}
    }
    // Three sets have few enough regions for a model to merge, or a search to end.
    if system.unknowns <= 8 || steps <= MOST_STEPS || states <= MOST_STATES {
        return Ok(None);
    }
    match key {
        None => Ok(Some(Answer::counter(TooOpen))),
        Some(_) => Err(too_open()),
    }
}

/// Each test has a running total, which goes up to its constant.
fn states_of_a_model(system: &System) -> f64 {
    let constraints = &system.constraints;
    let tests = constraints
        .equations
        .iter()
        .chain(&constraints.inequalities);
    let values = |test: &Affine| test.constant.abs().min(system.total) as f64 + 1.0;
    tests.map(values).product()
}

/// The constraints as equations alone. Each inequality has one more unknown, which is its slack.
#[derive(Clone)]
struct Polytope {
    regions: usize,
    slacks: usize,
    total: i128,
    equations: Vec<Affine>,
}

impl Polytope {
    fn of(system: &System) -> Polytope {
        let regions = system.unknowns;
        let inequalities = &system.constraints.inequalities[regions..];
        let mut equations = [inequalities, &system.constraints.equations].concat();
        for (row, equation) in equations.iter_mut().enumerate() {
            let slacks = (0..inequalities.len()).map(|slack| -i128::from(slack == row));
            equation.times.extend(slacks);
        }
        Polytope {
            regions,
            slacks: inequalities.len(),
            total: system.total,
            equations,
        }
    }

    /// About how many corners are tried, with so many equations more.
    fn corners(&self, more: usize) -> f64 {
        let unknowns = self.regions + self.slacks;
        let basic = unknowns.min(self.equations.len() + more);
        let ratio = |at: usize| (unknowns - at) as f64 / (at + 1) as f64;
        (0..basic).map(ratio).product()
    }

    fn count(&self) -> Result<BigUint> {
        let bits = self.regions as f64 * (self.total as f64 + 1.0).log2();
        count_by_cones(self.regions + self.slacks, &self.equations, bits)
    }

    /// The members for each value that a linear key takes.
    fn tally(&self, key: &Term, values: Vec<Value>) -> Result<Rows> {
        let form = LinearForm::of(key, self.regions).and_then(|form| in_integers(&form));
        let (mut key, scale) = form.or_internal("a key whose values are known is linear")?;
        key.times.resize(self.regions + self.slacks, 0);
        let row = |value: Value| -> Result<_> {
            let scaled = (value.as_number()? * &scale).to_i128();
            let mut equation = key.clone();
            equation.constant -= scaled.or_internal("a value of the key was a whole number")?;
            let mut slice = self.clone();
            slice.equations.push(equation);
            Ok((value, slice.count()?))
        };
        values.into_iter().map(row).try_collect()
    }

    /// Leaves only the members whose first region has this size at least, and takes it off that.
    fn raise_first(&mut self, size: i128) -> Result<()> {
        for equation in &mut self.equations {
            let more = equation.times[0].checked_mul(size);
            let constant = more.and_then(|more| more.checked_add(equation.constant));
            equation.constant = constant.ok_or_else(Fault::outgrown)?;
        }
        Ok(())
    }

    /// The polytope of the regions that come after those with these sizes.
    fn after(&self, prefix: &[Choice]) -> Result<Polytope> {
        let mut rest = self.clone();
        for size in prefix {
            rest.raise_first(*size)?;
            rest.regions -= 1;
            for equation in &mut rest.equations {
                equation.times.remove(0);
            }
        }
        Ok(rest)
    }
}

impl Counter for Polytope {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        self.after(prefix)?.count()
    }

    fn below(&mut self, prefix: &[Choice], bound: Choice) -> Result<Option<BigUint>> {
        if prefix.len() >= self.regions {
            return Ok(None);
        }
        let mut rest = self.after(prefix)?;
        let all = rest.count()?;
        rest.raise_first(bound.clamp(0, self.total.saturating_add(1)))?;
        Ok(Some(all - rest.count()?))
    }
}

fn too_open() -> Fault {
    Fault::limit("these data leave too many regions open to count the diagrams").with_help(
        "give more of the sizes, or ask what one can be, as in `values count(a and b) of …`",
    )
}

/// It lets a listing walk on, and refuses only what needs a count.
struct TooOpen;

impl Counter for TooOpen {
    fn extending(&mut self, _prefix: &[Choice]) -> Result<BigUint> {
        Err(too_open())
    }

    fn searches(&self) -> bool {
        true
    }
}
