//! `explain Q`: the worked solution of a query.

use super::expression::Want;
use super::scope::{At, Object, Result, Scope};
pub(crate) use crate::counting::argument::{Step, Table};
use crate::counting::value::Value;
use crate::syntax::tree::Expr;

/// A worked solution, as plain data.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Explanation {
    /// The answer, as the query alone prints it.
    pub value: String,
    /// How the question was read.
    pub reading: String,
    /// The method's name, such as "stars and bars".
    pub method: String,
    pub steps: Vec<Step>,
    /// Text in the language that evaluates to the value by itself. It may start with `let f(n) = …;`.
    pub formula: Option<String>,
}

impl Scope {
    /// The explanation, and the value that `ans` takes.
    pub(super) fn explain(&self, query: &Expr) -> Result<(Explanation, Option<Value>)> {
        let reading = match self.object(query)? {
            Object::Family(subject) => subject.reading().at(query.span)?,
            Object::Term(_) => self.text(query.span).to_owned(),
        };
        let value = self.settle(self.term_as(query, Want::Count)?, query.span)?;
        let step = Step { words: "There is no short argument for this".to_owned(), ..Step::default() };
        let method = "direct computation".to_owned();
        Ok((Explanation { value: value.to_string(), reading, method, steps: vec![step], formula: None }, Some(value)))
    }
}
