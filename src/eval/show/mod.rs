//! `show F`: chooses the picture that suits a query, and gathers what it needs.

mod chart;
mod gallery;
mod graph;
mod heat;
mod layout;
mod member;
mod patch;
mod warmth;

use super::object::Object;
use super::picture::Picture;
use super::scope::Scope;
use super::stop::{At, Result, refuse};
use super::written::verb_of;
use crate::counting::value::Value;
use crate::diagnostic::Problem;
use crate::syntax::tree::{Binding, Expr, Verb};

impl Scope {
    /// The picture of `query`, under the statement's `for` if it has one.
    pub(super) fn show(
        &self,
        query: &Expr,
        table: &[Binding],
        screen_rows: Option<usize>,
    ) -> Result<Picture> {
        match verb_of(query) {
            Some(verb @ (Verb::Nth { .. } | Verb::Sample(_))) => {
                self.chosen_members(verb, query, table)
            }
            _ if self.table_verb(query).is_some() || !table.is_empty() => self.chart(query, table),
            Some(Verb::List(family)) => {
                self.first_members(&self.nested().subject(family)?, query.span, screen_rows)
            }
            Some(Verb::Count(family)) => self.show(family, table, screen_rows),
            _ => self.show_family(query, screen_rows),
        }
    }

    /// A heat map if the family has one, and otherwise its first members.
    fn show_family(&self, family: &Expr, screen_rows: Option<usize>) -> Result<Picture> {
        let span = family.span;
        let object = self.nested().object(family)?;
        if let Some(graph) = object.constant().and_then(Value::to_graph) {
            return Ok(graph::picture(&graph, self.text(span)));
        }
        let Object::Family(subject) = object else {
            let problem = Problem::error(span, "`show` draws a family, a member or a table");
            return refuse(problem.with_help(
                "for example `show partitions 5`, `show nth 2 of place 8 queens`, \
                 `show dice 2d6 by sum` or `show n^2 for n in 1..9`",
            ));
        };
        match heat::picture(&subject, &self.counted(&subject, span)).at(span)? {
            Some(picture) => Ok(picture),
            None => self.first_members(&subject, span, screen_rows),
        }
    }

    /// The query and its `for`, as written but on one line.
    fn caption(&self, query: &Expr, table: &[Binding]) -> String {
        let last = table.last().map_or(query.span, |last| last.source.span);
        self.text_on_one_line(query.span.to(last))
    }
}
