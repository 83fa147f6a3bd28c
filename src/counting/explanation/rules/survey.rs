//! The Venn diagrams that fit some survey data. Each region is worked out from the given sizes, by
//! inclusion and exclusion, and none may be negative.

use std::sync::Arc;

use itertools::Itertools;

use super::venn::{equations, settled};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::formula::{Formula, number};
use crate::counting::explanation::method::INCLUSION_EXCLUSION;
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::step::Step;
use crate::counting::family::Family;
use crate::counting::measure::{LinearForm, Term};
use crate::counting::number::Number;

/// For data that contradict each other, settle every region, or leave one size open.
pub(super) fn by_regions(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let Family::Solutions(family) = &problem.family else {
        return None;
    };
    if family.sets.is_empty() {
        return None;
    }
    let survey = Survey {
        regions: family.terms.iter().map(|(name, _)| name.clone()).collect(),
        equations: equations(problem)?,
    };
    let has_only_equations = survey.equations.len() == problem.tests.len() + 1;
    if let Some(contradiction) = survey.negative_part().or_else(|| survey.disagreement()) {
        return Some(contradiction);
    }
    if !has_only_equations {
        return None;
    }
    survey
        .all_settled()
        .or_else(|| survey.with_one_open(&solver.wording.unused_name("t")))
}

struct Survey {
    regions: Vec<Arc<str>>,
    /// The total is first.
    equations: Vec<LinearForm>,
}

impl Survey {
    /// The size of these regions together.
    fn size_of(&self, regions: &[usize]) -> Option<LinearForm> {
        let mut size = LinearForm::of(&Term::number(0), self.regions.len())?;
        for region in regions {
            size.coefficients[*region] = Number::ONE;
        }
        Some(size)
    }

    /// The fewest regions whose size together is settled, and is negative.
    fn negative_part(&self) -> Option<Derivation> {
        const MOST_TRIED: usize = 300;
        let all = 0..self.regions.len();
        let mut parts = all.powerset().skip(1).take(MOST_TRIED);
        let (part, size) = parts.find_map(|part| {
            let size = settled(&self.size_of(&part)?, &self.equations)?;
            size.value.as_ref()?.is_negative().then_some((part, size))
        })?;
        let names = part
            .iter()
            .map(|region| format!("`{}`", self.regions[*region]));
        let words = match part[..] {
            [_] => format!(
                "By the given sizes, the region {} would hold",
                names.format("")
            ),
            _ => format!(
                "By the given sizes, the regions {} together would hold",
                names.format(", ")
            ),
        };
        Some(contradiction(
            Step::gives(words, &size),
            "No region can be negative",
        ))
    }

    /// A given size that the earlier ones settle otherwise.
    fn disagreement(&self) -> Option<Derivation> {
        self.equations
            .iter()
            .enumerate()
            .find_map(|(at, equation)| {
                let quantity = LinearForm {
                    constant: Number::ZERO,
                    ..equation.clone()
                };
                let size = settled(&quantity, &self.equations[..at])?;
                let given = -&equation.constant;
                if size.value.as_ref()? == &given {
                    return None;
                }
                let words = format!("One size is given as {given}, but the others make it");
                Some(contradiction(
                    Step::gives(words, &size),
                    "It cannot be both",
                ))
            })
    }

    /// The size of each region, if these equations settle them all as whole numbers.
    fn sizes(&self, equations: &[LinearForm]) -> Option<Vec<Formula>> {
        let size = |region| {
            let size = settled(&self.size_of(&[region])?, equations)?;
            size.value.as_ref()?.is_integer().then_some(size)
        };
        (0..self.regions.len()).map(size).collect()
    }

    fn all_settled(&self) -> Option<Derivation> {
        let sizes = self.sizes(&self.equations)?;
        let words = "Add and take away the given sizes so that one region is counted once, and no \
                     other is counted";
        let steps = [
            self.table(words, sizes.iter().map(Formula::working)),
            Step::gives("Every region is settled, and none is negative", &number(1)),
        ];
        Some(Derivation::new(INCLUSION_EXCLUSION, steps, number(1)))
    }

    /// Calls the innermost open region `name`. Each other is then a constant, with that added or
    /// taken away, and so bounds it.
    fn with_one_open(&self, name: &str) -> Option<Derivation> {
        let is_open = |region: &usize| {
            let size = self.size_of(&[*region]);
            size.is_some_and(|size| settled(&size, &self.equations).is_none())
        };
        let open = (0..self.regions.len() - 1).rfind(is_open)?;
        let sizes_at = |value: i64| -> Option<Vec<i128>> {
            let mut equation = self.size_of(&[open])?;
            equation.constant = Number::from(-value);
            let sizes = self.sizes(&[&self.equations[..], &[equation]].concat())?;
            sizes
                .iter()
                .map(|size| size.value.as_ref()?.to_i128())
                .collect()
        };
        let mut least = 0;
        let mut most = i128::MAX;
        let mut cells = Vec::new();
        for (size, next) in sizes_at(0)?.into_iter().zip(sizes_at(1)?) {
            cells.push(match next - size {
                0 => size.to_string(),
                1 => {
                    least = least.max(-size);
                    match size {
                        0 => name.to_owned(),
                        1.. => format!("{size} + {name}"),
                        _ => format!("{name} - {}", -size),
                    }
                }
                -1 => {
                    most = most.min(size);
                    format!("{size} - {name}")
                }
                _ => return None,
            });
        }
        let words = format!(
            "Let the region `{}` hold {name}. The given sizes then settle the others",
            self.regions[open]
        );
        let table = self.table(&words, cells.into_iter());
        if least > most {
            let reason = format!("{name} would have to be at least {least} and at most {most}");
            return Some(contradiction(table, &reason));
        }
        let words = format!("No region can be negative, so {name} runs from {least} to {most}");
        let count = number(most) - least + 1;
        let steps = [table, Step::gives(words, &count)];
        Some(Derivation::new(INCLUSION_EXCLUSION, steps, count))
    }

    fn table(&self, words: &str, sizes: impl Iterator<Item = String>) -> Step {
        let rows = self.regions.iter().zip(sizes);
        let rows = rows.map(|(region, size)| vec![region.to_string(), size]);
        Step::says(words).with_table(["region", "size"], rows)
    }
}

fn contradiction(finding: Step, reason: &str) -> Derivation {
    let words = format!("{reason}, so the data contradict each other");
    let steps = [finding, Step::gives(words, &number(0))];
    Derivation::new(INCLUSION_EXCLUSION, steps, number(0))
}
