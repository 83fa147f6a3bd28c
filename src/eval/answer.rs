//! What a query prints when it is a whole statement: a value, a listing, a table or a picture.
//!
//! A method that gives an optional value gives the one that `ans` is to take.

use super::headings::{headings_of, table_headings};
use super::object::Object;
use super::output::Output;
use super::report::Report;
use super::scope::Scope;
use super::stop::{At, Result, Stop, refuse};
use super::subject::Subject;
use super::written::{has_window, verb_of};
use crate::counting::query::Query;
use crate::counting::tree::Choice;
use crate::counting::value::Value;
use crate::counting::{budget, fault};
use crate::diagnostic::{Problem, Span};
use crate::syntax::tree::{Binding, Expr, ExprKind, Sample, Verb};

impl Output<'_, '_> {
    /// Prints `QUERY for TABLE`, where the table may have no bindings.
    pub fn answer(
        &mut self,
        scope: &Scope,
        query: &Expr,
        table: &[Binding],
    ) -> Result<Option<Value>> {
        let screen_rows = self.options.screen_rows;
        match verb_of(query) {
            Some(Verb::Open(open)) => self.answer_open(scope, open)?,
            Some(Verb::Show(shown)) => self.draw(scope.show(shown, table, screen_rows)?)?,
            Some(Verb::Trace(family)) => scope.on_every_pass(table, |scope| {
                self.draw(scope.nested().trace(family, screen_rows)?)
            })?,
            _ if table.is_empty() => return self.print_query(scope, query),
            _ => self.print_table(scope, query, table)?,
        }
        Ok(None)
    }

    /// Prints the query once for each pass. The headings wait for the first, so that a mistake in
    /// the bindings prints nothing.
    fn print_table(&mut self, scope: &Scope, query: &Expr, bindings: &[Binding]) -> Result<()> {
        let headings = table_headings(scope, query, bindings);
        let mut start = Some(Report::Table { headings });
        scope.on_every_pass(bindings, |scope| {
            self.report_once(&mut start)?;
            self.row_start = Some(scope.values_of(bindings)?);
            self.print_query(scope, query).map(drop)
        })?;
        self.report_once(&mut start)
    }

    fn report_once(&mut self, pending: &mut Option<Report>) -> Result<()> {
        match pending.take() {
            Some(report) => self.report(report),
            None => Ok(()),
        }
    }

    /// Prints a query in the form that suits it. A family with `skip` or `limit` is listed.
    fn print_query(&mut self, outer: &Scope, query: &Expr) -> Result<Option<Value>> {
        let scope = outer.nested();
        if has_window(query) {
            self.print_listing(&scope, query)?;
            return Ok(None);
        }
        if let Some(family) = counted_family(&scope, query) {
            return self.print_single(&scope, family);
        }
        // In brackets, a table is the list of its rows.
        if outer.table_verb(query).is_some() && !matches!(query.kind, ExprKind::Group(_)) {
            let rows = outer.table_rows(query)?;
            let headings = headings_of(outer, query);
            self.begin(Report::Table { headings })?;
            rows.into_iter().try_for_each(|row| self.row(row))?;
            return Ok(None);
        }
        let ExprKind::Verb(verb) = &query.kind else {
            return self.print_single(outer, query);
        };
        match &**verb {
            Verb::List(family) => self.print_listing(&scope, family)?,
            Verb::Nth { position, family } => {
                let subject = scope.subject(family)?;
                let member = scope.nth(position, &subject, query.span)?;
                return self.print_member(&subject, &member);
            }
            Verb::Sample(sample) => {
                let subject = scope.subject(&sample.family)?;
                if sample.draws.is_none() {
                    let member = scope.sample_one(sample, &subject, query.span)?;
                    return self.print_member(&subject, &member);
                }
                self.print_samples(&scope, sample, &subject)?;
            }
            Verb::Check(checked) => self.print_check(outer, checked)?,
            Verb::Explain(explained) => return self.print_explanation(outer, explained),
            _ => return self.print_single(outer, query),
        }
        Ok(None)
    }

    /// Prints the value of an expression, or the count of a family.
    fn print_single(&mut self, scope: &Scope, expr: &Expr) -> Result<Option<Value>> {
        let span = expr.span;
        let mut reading = None;
        let value = match scope.object(expr)? {
            Object::Term(term) => scope.settle(term, span)?,
            Object::Family(subject) => {
                let count = self.sharded(scope, &subject, span)?.count().at(span)?;
                if self.options.readings {
                    reading = Some(subject.reading().at(span)?);
                }
                Value::number(count)
            }
        };
        self.value(value.clone(), reading)?;
        Ok(Some(value))
    }

    /// The query for the slice of a family that `--shard` asks for. Its warnings are reported
    /// first, since the answer may be long in coming.
    fn sharded(&mut self, scope: &Scope, subject: &Subject, span: Span) -> Result<Query> {
        let query = scope.counted(subject, span);
        self.flush_warnings()?;
        match &self.options.shard {
            Some(shard) => query.shard(&shard.index, &shard.shards).at(span),
            None => Ok(query),
        }
    }

    /// Prints a member as a listing would. `ans` takes its entries.
    fn print_member(&mut self, subject: &Subject, member: &[Choice]) -> Result<Option<Value>> {
        let family = &subject.vocabulary.family;
        let printed = family.print(member).at(self.span)?;
        // No warning may come between the entries and the text.
        self.flush_warnings()?;
        self.entries_of_member(family, member).at(self.span)?;
        self.value(Value::Text(printed.into()), None)?;
        subject.entries(member).map(Some).at(self.span)
    }

    /// Prints the members of a family, or the entries of a list, one to a line.
    fn print_listing(&mut self, scope: &Scope, expr: &Expr) -> Result<()> {
        match scope.object(expr)? {
            Object::Family(subject) => {
                let query = self.sharded(scope, &subject, expr.span)?;
                self.begin(Report::Listing)?;
                self.print_members(&query, &subject).at(expr.span)
            }
            Object::Term(_) => {
                let list = scope.settle(scope.list(expr)?, expr.span)?;
                self.begin(Report::Listing)?;
                self.print_entries(&list).at(self.span)
            }
        }
    }

    /// The core prints members in bulk, which is much faster, unless their entries are wanted too.
    fn print_members(&mut self, query: &Query, subject: &Subject) -> fault::Result<()> {
        if self.options.entries {
            return query.for_each(|member| self.listed_member(&subject.vocabulary.family, member));
        }
        query.list(&mut |lines| self.lines(lines))
    }

    fn print_entries(&mut self, list: &Value) -> fault::Result<()> {
        let mut print = |entry: &Value| {
            budget::poll()?;
            self.entries(entry)?;
            self.lines(format!("{entry}\n").into_bytes())
        };
        match list {
            // A collection may be too long to lay out.
            Value::Collection(items) => items.iter().try_for_each(|item| print(&item)),
            _ => list.to_entries()?.iter().try_for_each(print),
        }
    }

    /// Prints several draws. The listing begins with the first, so that an error prints nothing.
    fn print_samples(&mut self, scope: &Scope, sample: &Sample, subject: &Subject) -> Result<()> {
        let mut has_begun = false;
        scope.sample(sample, subject, self.span, &mut |member| {
            if !has_begun {
                has_begun = true;
                self.begin(Report::Listing).map_err(Stop::into_fault)?;
            }
            self.listed_member(&subject.vocabulary.family, member)
        })?;
        if !has_begun {
            self.begin(Report::Listing)?;
        }
        Ok(())
    }

    /// Prints a worked solution. In a table there is room only for its formula, or its method.
    fn print_explanation(&mut self, scope: &Scope, query: &Expr) -> Result<Option<Value>> {
        let (explanation, value) = scope.explain(query)?;
        if !self.is_in_table() {
            self.report(Report::Explanation(Box::new(explanation)))?;
            return Ok(value);
        }
        let working = explanation.formula.unwrap_or(explanation.method);
        let cells = [working, explanation.value].map(|text| Value::Text(text.into()));
        self.row(cells.into())?;
        Ok(None)
    }

    /// Prints the answer by plain listing beside the fast one. It is an error if they differ.
    fn print_check(&mut self, scope: &Scope, query: &Expr) -> Result<()> {
        let query = match verb_of(query) {
            Some(Verb::List(family) | Verb::Sample(Sample { family, .. })) => family,
            _ => query,
        };
        let listed = scope.with_mood(|mood| mood.is_plain = true).value(query)?;
        let fast = scope.value(query)?;
        let agree = fast == listed;
        if self.is_in_table() {
            let verdict = if agree { "agree" } else { "differ" };
            self.row(vec![fast, listed, Value::Text(verdict.into())])?;
        } else {
            self.report(Report::Check { fast, listed })?;
        }
        if agree {
            return Ok(());
        }
        let problem = Problem::error(query.span, "the fast answer and the plain listing differ");
        let help = "this is a fault in ways; trust the listing, and please report the query";
        refuse(problem.with_help(help))
    }
}

/// The family of `count F` or `count(F)`, which print just as `F` does.
fn counted_family<'a>(scope: &Scope, query: &'a Expr) -> Option<&'a Expr> {
    let counted = match &query.kind {
        ExprKind::Verb(verb) if let Verb::Count(counted) = &**verb => counted,
        ExprKind::Call(name, arguments)
            if name.text.eq_ignore_ascii_case("count")
                && scope.defined_function(&name.text).is_none()
                && let [counted] = &arguments[..] =>
        {
            counted
        }
        _ => return None,
    };
    scope.is_family(counted).then_some(counted)
}
