//! A worked solution and its steps, as plain data.

use itertools::Itertools;

use super::formula::{Formula, number, product, sum};

pub(crate) const PRODUCT_RULE: &str = "the product rule";
pub(crate) const SUM_RULE: &str = "the sum rule";
/// No argument: the engine made the count.
pub(crate) const DIRECT: &str = "direct counting";
pub(super) const COMBINATIONS: &str = "combinations";
pub(super) const INSPECTION: &str = "inspection";
pub(super) const CASES: &str = "cases";
pub(super) const INCLUSION_EXCLUSION: &str = "inclusion-exclusion";
pub(super) const RECURRENCE: &str = "a recurrence";
pub(super) const TRYING: &str = "trying each value";
pub(super) const LISTING: &str = "listing the cases";
pub(super) const RANGE: &str = "counting a range";
pub(super) const SYMMETRY: &str = "symmetry";
const BASIC: [&str; 5] = [PRODUCT_RULE, SUM_RULE, COMBINATIONS, INSPECTION, RANGE];

/// A sentence, the arithmetic that it leads to, and the smaller steps that justify it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Step {
    /// Prose with no full stop at its end. It may quote the user's text, between backticks or not.
    pub words: String,
    /// Expressions of the language joined by ` = `, such as `C(5, 2) = 10`. They hold none of the user's text.
    pub working: Option<String>,
    pub table: Option<Table>,
    pub steps: Vec<Step>,
}

/// Every row has a cell for each heading. Cells may hold the user's text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Table {
    pub headings: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

/// Reasons, and an expression whose value is the count.
#[derive(Clone, Debug)]
pub(crate) struct Argument {
    /// The outermost comes first.
    pub methods: Vec<&'static str>,
    pub steps: Vec<Step>,
    pub formula: Formula,
}

impl Step {
    pub fn says(words: impl Into<String>) -> Step {
        Step {
            words: words.into(),
            ..Step::default()
        }
    }

    pub fn gives(words: impl Into<String>, formula: &Formula) -> Step {
        Step {
            working: Some(formula.working()),
            ..Step::says(words)
        }
    }

    pub fn with_table<Heading: ToString>(
        self,
        headings: impl IntoIterator<Item = Heading>,
        rows: impl IntoIterator<Item = Vec<String>>,
    ) -> Step {
        let headings = headings
            .into_iter()
            .map(|heading| heading.to_string())
            .collect();
        Step {
            table: Some(Table {
                headings,
                rows: rows.into_iter().collect(),
            }),
            ..self
        }
    }

    /// About how many lines it takes on a screen.
    fn lines(&self) -> usize {
        let length = self.words.len() + self.working.as_ref().map_or(0, String::len);
        1 + length / 100
            + self.table.as_ref().map_or(0, |table| 1 + table.rows.len())
            + lines(&self.steps)
    }
}

pub(super) fn lines(steps: &[Step]) -> usize {
    steps.iter().map(Step::lines).sum()
}

/// Drops inner steps, the last and deepest first, until the rest fit on a screen. A step keeps its own working.
pub(crate) fn fit_to_screen(steps: &mut [Step]) {
    const SCREEN: usize = 24;
    fn depth(step: &Step) -> usize {
        step.steps
            .iter()
            .map(|inner| 1 + depth(inner))
            .max()
            .unwrap_or(0)
    }
    fn prune(steps: &mut [Step]) -> bool {
        match steps.iter_mut().max_by_key(|step| depth(step)) {
            Some(step) if !step.steps.is_empty() => {
                if !prune(&mut step.steps) {
                    step.steps.clear();
                }
                true
            }
            _ => false,
        }
    }
    while lines(steps) > SCREEN && prune(steps) {}
}

impl Argument {
    pub fn new(method: &'static str, steps: impl Into<Vec<Step>>, formula: Formula) -> Argument {
        Argument {
            methods: vec![method],
            steps: steps.into(),
            formula,
        }
    }

    /// An argument of one step.
    pub fn brief(method: &'static str, words: impl Into<String>, formula: Formula) -> Argument {
        Argument::new(method, [Step::gives(words, &formula)], formula)
    }

    pub(super) fn none(words: impl Into<String>) -> Argument {
        Argument::brief(INSPECTION, words, number(0))
    }

    /// The same argument after a step that restates the question.
    pub fn after(mut self, words: impl Into<String>) -> Argument {
        self.steps.insert(0, Step::says(words));
        self
    }

    /// The same argument, as part of a larger one.
    pub fn within(mut self, method: &'static str) -> Argument {
        self.methods.insert(0, method);
        self
    }

    /// Goes on from this argument's count to another.
    pub fn then(
        mut self,
        words: impl Into<String>,
        next: impl FnOnce(Formula) -> Formula,
    ) -> Argument {
        self.formula = next(self.formula);
        self.steps.push(Step::gives(words, &self.formula));
        self
    }

    /// Ends with a step that puts the earlier results together, unless the last of them is the whole.
    pub fn concluding(mut self, words: &str) -> Argument {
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
    pub(super) fn multiplying(factors: impl IntoIterator<Item = (String, Formula)>) -> Argument {
        let (steps, factors): (Vec<Step>, Vec<Formula>) = factors
            .into_iter()
            .map(|(words, factor)| (Step::gives(words, &factor), factor))
            .unzip();
        let is_choice = matches!(&factors[..], [only] if only.text.starts_with("C(") && !only.text.contains('*'));
        Argument::new(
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
    ) -> Argument {
        let cells = rows
            .iter()
            .map(|(cells, ways)| [&cells[..], &[ways.working()]].concat());
        let table = Step::says(words).with_table(headings.iter().chain(&["ways"]), cells);
        Argument::new(CASES, [table], sum(rows.into_iter().map(|(_, ways)| ways)))
            .concluding("Add the cases")
    }

    /// The same argument, under another name.
    pub(super) fn by(mut self, method: &'static str) -> Argument {
        self.methods.splice(..1, [method]);
        self
    }

    /// How many of its parts rest on trying or counting, and not on reasons.
    pub fn toil(&self) -> usize {
        self.methods
            .iter()
            .filter(|method| [TRYING, LISTING, DIRECT].contains(method))
            .count()
    }

    /// An argument from smaller ones, each under a few words that say what it counts.
    pub fn of_parts(
        method: &'static str,
        parts: Vec<(String, Argument)>,
        formula: Formula,
    ) -> Argument {
        let methods = std::iter::once(method)
            .chain(parts.iter().flat_map(|(_, part)| part.methods.clone()))
            .collect();
        Argument {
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
