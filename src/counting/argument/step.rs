//! One step of a worked solution, as plain data.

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
