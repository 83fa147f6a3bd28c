//! A worked solution: its steps, the methods that they use, and the formula that they lead to.

use itertools::Itertools;

use super::formula::{Formula, number, product, sum};
use super::method::{
    BASIC, CASES, COMBINATIONS, DIRECT, INSPECTION, LISTING, PRODUCT_RULE, TRYING,
};
use super::step::Step;

/// Reasons, and an expression whose value is the count.
#[derive(Clone, Debug)]
pub(crate) struct Derivation {
    /// The outermost comes first.
    pub methods: Vec<&'static str>,
    pub steps: Vec<Step>,
    pub formula: Formula,
}

impl Derivation {
    pub fn new(method: &'static str, steps: impl Into<Vec<Step>>, formula: Formula) -> Derivation {
        Derivation {
            methods: vec![method],
            steps: steps.into(),
            formula,
        }
    }

    /// A derivation of one step.
    pub fn one_step(
        method: &'static str,
        words: impl Into<String>,
        formula: Formula,
    ) -> Derivation {
        Derivation::new(method, [Step::gives(words, &formula)], formula)
    }

    pub(super) fn impossible(words: impl Into<String>) -> Derivation {
        Derivation::one_step(INSPECTION, words, number(0))
    }

    /// The same derivation after a step that restates the question.
    pub fn prefaced(mut self, words: impl Into<String>) -> Derivation {
        self.steps.insert(0, Step::says(words));
        self
    }

    /// The same derivation, as part of a larger one.
    pub fn under_method(mut self, method: &'static str) -> Derivation {
        self.methods.insert(0, method);
        self
    }

    /// Goes on from this derivation's count to another.
    pub fn followed_by(
        mut self,
        words: impl Into<String>,
        next: impl FnOnce(Formula) -> Formula,
    ) -> Derivation {
        self.formula = next(self.formula);
        self.steps.push(Step::gives(words, &self.formula));
        self
    }

    /// Ends with a step that puts the earlier results together, unless the last of them is the whole.
    pub fn concluding(mut self, words: &str) -> Derivation {
        let (whole, summary) = (self.formula.working(), self.formula.summary());
        let result = self.steps.last().and_then(|last| {
            last.working
                .as_ref()
                .or_else(|| last.table.as_ref()?.rows.last()?.last())
        });
        if result != Some(&whole) {
            self.steps.push(Step {
                working: Some(summary),
                ..Step::says(words)
            });
        }
        self
    }

    /// A product, with a step for each factor.
    pub(super) fn multiplying(factors: impl IntoIterator<Item = (String, Formula)>) -> Derivation {
        let (steps, factors): (Vec<Step>, Vec<Formula>) = factors
            .into_iter()
            .map(|(words, factor)| (Step::gives(words, &factor), factor))
            .unzip();
        let is_choice = matches!(&factors[..], [only] if only.text.starts_with("C(") && !only.text.contains('*'));
        Derivation::new(
            if is_choice {
                COMBINATIONS
            } else {
                PRODUCT_RULE
            },
            steps,
            product(factors),
        )
        .concluding("Multiply")
    }

    /// A sum, with a row of a table for each term. A last column is added for the term.
    pub(super) fn tabulating(
        words: impl Into<String>,
        headings: &[&str],
        rows: Vec<(Vec<String>, Formula)>,
    ) -> Derivation {
        let cells = rows
            .iter()
            .map(|(cells, ways)| [&cells[..], &[ways.working()]].concat());
        let table = Step::says(words).with_table(headings.iter().chain(&["ways"]), cells);
        Derivation::new(CASES, [table], sum(rows.into_iter().map(|(_, ways)| ways)))
            .concluding("Add the cases")
    }

    /// The same derivation, under another name.
    pub(super) fn with_method(mut self, method: &'static str) -> Derivation {
        self.methods.splice(..1, [method]);
        self
    }

    /// How many of its parts rest on trying or counting, and not on reasons.
    pub fn brute_force_parts(&self) -> usize {
        self.methods
            .iter()
            .filter(|method| [TRYING, LISTING, DIRECT].contains(method))
            .count()
    }

    /// A derivation from smaller ones, each under a few words that say what it counts.
    pub fn of_parts(
        method: &'static str,
        parts: Vec<(String, Derivation)>,
        formula: Formula,
    ) -> Derivation {
        let methods = std::iter::once(method)
            .chain(parts.iter().flat_map(|(_, part)| part.methods.clone()))
            .collect();
        Derivation {
            methods,
            steps: parts
                .into_iter()
                .map(|(words, part)| part.into_step(words))
                .collect(),
            formula,
        }
    }

    pub fn into_step(self, words: String) -> Step {
        match &self.steps[..] {
            [only] if only.steps.is_empty() && only.working.is_some() => Step {
                words: format!("{words}. {}", only.words),
                ..only.clone()
            },
            _ => Step {
                steps: self.steps,
                ..Step::gives(words, &self.formula)
            },
        }
    }

    /// The name of the whole method. Of the inner methods it names only those worth a mention.
    pub fn method(&self) -> String {
        let is_notable = |(at, method): &(usize, &&str)| *at == 0 || !BASIC.contains(method);
        let names = self
            .methods
            .iter()
            .enumerate()
            .filter(is_notable)
            .map(|(_, method)| *method);
        match names.unique().take(3).collect_vec()[..] {
            [outer, inner] => format!("{outer}, with {inner}"),
            [outer, one, other] => format!("{outer}, with {one} and {other}"),
            ref names => names.concat(),
        }
    }
}
