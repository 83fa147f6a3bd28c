//! The steps of a worked solution, as plain data, and how much of a screen they take.

use super::formula::Formula;
use super::sketch::Sketch;

/// A sentence, the arithmetic that it leads to, and the smaller steps that justify it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Step {
    /// Prose with no full stop at its end. It may quote the user's text, between backticks or not.
    pub words: String,
    /// Expressions of the language joined by ` = `, such as `C(5, 2) = 10`. They hold none of the
    /// user's text.
    pub working: Option<String>,
    pub table: Option<Table>,
    /// A picture of the argument, for the formats that can draw one.
    pub sketch: Option<Sketch>,
    pub steps: Vec<Step>,
}

/// Every row has a cell for each heading. Cells may hold the user's text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Table {
    pub headings: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Step {
    /// A sentence with no arithmetic.
    pub fn says(words: impl Into<String>) -> Step {
        Step {
            words: words.into(),
            ..Step::default()
        }
    }

    /// A sentence, followed by a formula and its value.
    pub fn gives(words: impl Into<String>, formula: &Formula) -> Step {
        Step {
            working: Some(formula.working()),
            ..Step::says(words)
        }
    }

    /// A sentence, followed by only the last operation of a formula, such as `10 * 35 = 350`.
    pub fn sums_up(words: impl Into<String>, formula: &Formula) -> Step {
        Step {
            working: Some(formula.summary()),
            ..Step::says(words)
        }
    }

    pub fn with_table<Heading: ToString>(
        mut self,
        headings: impl IntoIterator<Item = Heading>,
        rows: impl IntoIterator<Item = Vec<String>>,
    ) -> Step {
        let headings = headings.into_iter().map(|heading| heading.to_string());
        self.table = Some(Table {
            headings: headings.collect(),
            rows: rows.into_iter().collect(),
        });
        self
    }

    /// Whether it is words and nothing else.
    pub(super) fn is_remark(&self) -> bool {
        *self == Step::says(&self.words)
    }

    /// The arithmetic that it ends with: its working, or else the last cell of its table.
    pub(super) fn result(&self) -> Option<&String> {
        let last_cell = || self.table.as_ref()?.rows.last()?.last();
        self.working.as_ref().or_else(last_cell)
    }

    /// About how many lines it takes on a screen.
    fn lines(&self) -> usize {
        const COLUMNS: usize = 100;
        let length = self.words.len() + self.working.as_ref().map_or(0, String::len);
        let table_lines = self.table.as_ref().map_or(0, |table| 1 + table.rows.len());
        1 + length / COLUMNS + table_lines + lines(&self.steps)
    }

    /// How many levels of steps it has inside it.
    fn depth(&self) -> usize {
        let depths = self.steps.iter().map(|inner| 1 + inner.depth());
        depths.max().unwrap_or(0)
    }
}

/// About how many lines the steps take on a screen.
pub(super) fn lines(steps: &[Step]) -> usize {
    steps.iter().map(Step::lines).sum()
}

/// How many levels of inner steps there are.
pub(super) fn depth(steps: &[Step]) -> usize {
    steps.iter().map(Step::depth).max().unwrap_or(0)
}

/// Drops inner steps, the last and deepest first, until the rest fit on a screen. A step keeps
/// its own working.
pub(crate) fn fit_to_screen(steps: &mut [Step]) {
    const SCREEN_LINES: usize = 24;
    while lines(steps) > SCREEN_LINES {
        if !drop_deepest(steps) {
            break;
        }
    }
}

/// Drops the last of the deepest lists of inner steps. False if no step has any.
fn drop_deepest(steps: &mut [Step]) -> bool {
    let Some(deepest) = steps.iter_mut().max_by_key(|step| step.depth()) else {
        return false;
    };
    if deepest.steps.is_empty() {
        return false;
    }
    if !drop_deepest(&mut deepest.steps) {
        deepest.steps.clear();
    }
    true
}
