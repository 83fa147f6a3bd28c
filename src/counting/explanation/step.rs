//! A worked solution and its steps, as plain data.

use super::formula::Formula;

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
