//! `explain formula …`: the argument in n, the solving of its recurrence, and the check.

use itertools::Itertools;

use super::findings::{Finding, Form};
use super::solution::{Basis, Solution};
use crate::counting::fault::{Result, unless_outgrown};
use crate::counting::sequence::Reason;
use crate::counting::value::Value;
use crate::eval::explain::{Explanation, Step};

const TERMS_SHOWN: usize = 8;

pub(super) fn explanation(
    finding: &Finding,
    solution: &Solution,
    name: &str,
    query: &str,
) -> Result<Explanation> {
    let (method, mut steps) = match &solution.basis {
        Basis::Proof(reasons) => argument(reasons),
        Basis::Guess { spare, .. } => {
            let words = format!(
                "No argument was found that holds for every {name}. This is a pattern that fits the \
                 first terms, and also {spare} more that were not used to find it"
            );
            ("a guess".to_owned(), vec![Step::says(words)])
        }
    };
    let is_direct = solution.is_formula() && method != ALGEBRA;
    if let Some(sequence) = solution.sequence.as_ref().filter(|_| !is_direct) {
        if finding.form != Form::Recurrence
            && let Some(recurrence) = unless_outgrown(sequence.recurrence(name))?
        {
            steps.push(Step::says(format!("The terms are given by `{recurrence}`")));
        }
        if finding.form == Form::Formula {
            let sentences = unless_outgrown(sequence.working(name))?
                .into_iter()
                .flatten();
            steps.extend(sentences.map(|sentence| Step::says(sentence.trim_end_matches('.'))));
        }
    }
    let checked = solution
        .samples
        .iter()
        .filter(|(n, _)| *n >= finding.from)
        .take(TERMS_SHOWN);
    let rows = checked.map(|(n, term)| vec![n.to_string(), Value::Number(term.clone()).brief()]);
    let check = Step::says("The result was checked against terms that were worked out directly");
    steps.push(check.with_table([name, "term"], rows));
    Ok(worked(finding, method, steps, query))
}

const ALGEBRA: &str = "algebra";

/// The methods that the argument uses, and a step for each reason.
pub(super) fn argument(reasons: &[Reason]) -> (String, Vec<Step>) {
    let methods = reasons
        .iter()
        .map(|reason| reason.method)
        .unique()
        .join(", ");
    let steps = reasons.iter().map(|reason| Step::says(&reason.words));
    match reasons {
        [] => (
            ALGEBRA.to_owned(),
            vec![Step::says("There is nothing to count here")],
        ),
        _ => (methods, steps.collect()),
    }
}

pub(super) fn worked(
    finding: &Finding,
    method: String,
    steps: Vec<Step>,
    query: &str,
) -> Explanation {
    Explanation {
        value: format!("{}    # {}", finding.text, finding.comment),
        reading: format!("the {} of `{query}`", finding.form.name()),
        method,
        steps,
        formula: None,
        other_methods: Vec::new(),
    }
}
