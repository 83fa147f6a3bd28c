//! Runs a statement whose `for` leaves its names open.

use std::sync::Arc;

use super::calls::Recursion;
use super::explanation::explanation;
use super::findings::{Finding, Findings, FirstTerms, Form};
use super::solution::{Aim, STEPS_FOR_A_PROOF};
use super::solver::Solver;
use super::symbols::Symbols;
use super::terms::{Terms, within};
use crate::counting::fault::Fault;
use crate::counting::number::Number;
use crate::counting::value::Value;
use crate::diagnostic::Problem;
use crate::eval::output::Output;
use crate::eval::report::Report;
use crate::eval::scope::Scope;
use crate::eval::stop::{At, Result, refuse};
use crate::eval::written::{bare, verb_of};
use crate::syntax::tree::{Binding, Expr, ExprKind, OpenName, OpenQuery, Pattern, Verb, Wanted};

const TERMS_PRINTED: usize = 10;
const TERMS_DRAWN: usize = 16;

impl Output<'_, '_> {
    pub fn answer_open(&mut self, scope: &Scope, open: &OpenQuery) -> Result<()> {
        let (query, is_explained) = match verb_of(&open.query) {
            Some(Verb::Show(shown)) => return self.draw_terms(scope, shown, open),
            Some(Verb::Explain(query)) => (query, true),
            _ => (&open.query, false),
        };
        let form = match open.wanted {
            Wanted::Everything if !is_explained => None,
            Wanted::Everything | Wanted::Formula => Some(Form::Formula),
            Wanted::Recurrence => Some(Form::Recurrence),
            Wanted::Series => Some(Form::Series),
            Wanted::ExponentialSeries => Some(Form::ExponentialSeries),
        };
        let asked = Asked {
            scope,
            query,
            form,
            is_explained,
        };
        let report = match &open.names[..] {
            [only] => asked.in_one_name(only)?,
            names if form.is_none_or(|form| form == Form::Formula) => {
                scope.formula_in_several(query, names, is_explained)?
            }
            _ => {
                let message = "a recurrence or a series is in one name";
                let help = "give the others values with `let`, or ask for a `formula`";
                return refuse(Problem::error(open.names_span, message).with_help(help));
            }
        };
        self.report(report)
    }

    /// `show Q for n` draws the first terms, as far as they come quickly.
    fn draw_terms(&mut self, scope: &Scope, query: &Expr, open: &OpenQuery) -> Result<()> {
        let [name] = &open.names[..] else {
            let help = "give each name a range, as in `for n in 0..8, k in 0..n`";
            let problem = Problem::error(open.names_span, "a picture can leave only one name open");
            return refuse(problem.with_help(help));
        };
        let source = |scope: &Scope| scope.term_of_sequence(query);
        let terms = scope.first_terms(query, name, &source)?;
        let span = open.names_span;
        let end = |n: i64| {
            let kind = ExprKind::Number(n.into());
            Box::new(Expr { kind, span })
        };
        let last = terms.end().min(terms.start + TERMS_DRAWN as i64) - 1;
        let kind = ExprKind::Range(end(terms.start), end(last));
        let table = [Binding {
            pattern: Pattern::Name(name.name.clone()),
            source: Expr { kind, span },
        }];
        self.draw(scope.show(query, &table, self.options.screen_rows)?)
    }
}

impl Scope {
    /// The start that `for n in 3..` gives.
    pub(super) fn start_of(&self, name: &OpenName) -> Result<Option<i64>> {
        let Some(start) = &name.start else {
            return Ok(None);
        };
        match i32::try_from(self.size(start)?) {
            Ok(start) => Ok(Some(start.into())),
            Err(_) => Err(Fault::limit("an open name must start below 2^31")).at(start.span),
        }
    }

    /// The value of the query, where the open names have values.
    pub(super) fn term_of_sequence(&self, query: &Expr) -> Result<Number> {
        match self.value(query)? {
            Value::Number(term) => Ok(term),
            other => {
                let message = format!(
                    "an open `for` needs a number, but this is {}",
                    other.brief()
                );
                let help = "for a table, give the name a range, as in `for n in 1..8`";
                refuse(Problem::error(query.span, message).with_help(help))
            }
        }
    }

    fn first_terms<'a>(
        &'a self,
        query: &Expr,
        name: &OpenName,
        source: &'a super::terms::Source<'a>,
    ) -> Result<Terms<'a>> {
        let start = self.start_of(name)?;
        let mut terms = Terms::first(self, name.name.text.clone(), query.span, start, source)?;
        if start.is_none() {
            terms.skip_gaps()?;
        }
        terms.refuse_gap()?;
        Ok(terms)
    }
}

/// What a statement with one open name asks for.
struct Asked<'a> {
    scope: &'a Scope,
    query: &'a Expr,
    /// None asks for the terms and every form.
    form: Option<Form>,
    is_explained: bool,
}

impl Asked<'_> {
    fn in_one_name(&self, name: &OpenName) -> Result<Report> {
        let Asked { scope, query, .. } = *self;
        let text = name.name.text.clone();
        if let Some(findings) = self.general_solution(&text)? {
            return Ok(Report::Sequence(Box::new(findings)));
        }
        let source = |scope: &Scope| scope.term_of_sequence(query);
        let mut solver = match self.listed_terms(&text)? {
            Some(values) => {
                let start = scope.start_of(name)?.unwrap_or(0);
                Solver::of_list(Terms::listed(scope, text, query.span, start, values))
            }
            None => {
                let terms = scope.first_terms(query, name, &source)?;
                let aim = match self.form {
                    Some(Form::Formula) if !self.is_explained => Aim::Formula,
                    _ => Aim::Both,
                };
                Solver::of_query(scope, query, terms, aim)?
            }
        };
        let report = match self.form {
            Some(form) => self.one_form(&mut solver, form),
            None => everything(&mut solver).map(|findings| Report::Sequence(Box::new(findings))),
        };
        solver.terms.restore_warnings();
        report
    }

    /// The terms, if the query is a list that does not depend on n.
    fn listed_terms(&self, name: &Arc<str>) -> Result<Option<Vec<Number>>> {
        let symbols = Symbols::new(self.scope, std::slice::from_ref(name));
        if symbols.is_open_in(self.query.span)
            && !matches!(bare(self.query).kind, ExprKind::Comprehension(..))
        {
            return Ok(None);
        }
        let Ok(Value::List(list)) = symbols.scope.value(self.query) else {
            return Ok(None);
        };
        if list.entries.is_empty() {
            return refuse(Problem::error(
                self.query.span,
                "this list has no terms to guess from",
            ));
        }
        let term = |entry: &Value| entry.as_number().cloned().at(self.query.span);
        list.entries
            .iter()
            .map(term)
            .collect::<Result<_>>()
            .map(Some)
    }

    /// The answer for `a(n)`, where `a` has a linear rule and too few cases to have any terms.
    fn general_solution(&self, name: &Arc<str>) -> Result<Option<Findings>> {
        let ExprKind::Call(called, arguments) = &bare(self.query).kind else {
            return Ok(None);
        };
        let is_of_name =
            matches!(&arguments[..], [only] if only.kind == ExprKind::Name(name.clone()));
        if !is_of_name || self.form.is_some_and(|form| form != Form::Formula) {
            return Ok(None);
        }
        let solve = || {
            let function = self.scope.defined_function(&called.text)?;
            Recursion::of(function, name, self.scope)?.general_solution(function, self.scope)
        };
        let formula = within(STEPS_FOR_A_PROOF, self.query.span, solve)?;
        Ok(formula.map(|formula| Findings {
            names: vec![name.to_string()],
            terms: None,
            found: vec![Finding {
                form: Form::Formula,
                text: formula.expression.to_string(),
                is_proved: true,
                from: formula.from,
                comment: format!("proved for {name} >= {}", formula.from),
            }],
            notes: Vec::new(),
        }))
    }

    fn one_form(&self, solver: &mut Solver, form: Form) -> Result<Report> {
        let mut found = solver.find(form)?.map(|(finding, _)| (finding, Vec::new()));
        let mut source = form;
        if found.is_none() && form == Form::Formula {
            found = solver.indirect_formula()?;
            source = Form::Recurrence;
        }
        let Some((finding, notes)) = found else {
            return refuse(nothing_found(solver, form)?);
        };
        let name = solver.terms.name.to_string();
        if self.is_explained
            && let Some((_, solution)) = solver.find(source)?
        {
            let reading = self.scope.text_on_one_line(self.query.span);
            let worked = explanation(&finding, solution, &name, &reading).at(self.query.span)?;
            return Ok(Report::Explanation(Box::new(worked)));
        }
        Ok(Report::Sequence(Box::new(Findings {
            names: vec![name],
            terms: None,
            found: vec![finding],
            notes,
        })))
    }
}

/// The first terms, and each form that is found. The exponential series stands in for the other.
fn everything(solver: &mut Solver) -> Result<Findings> {
    let mut found: Vec<Finding> = Vec::new();
    for form in Form::ALL {
        if found.last().is_none_or(|last| last.form != Form::Series) {
            found.extend(solver.find(form)?.map(|(finding, _)| finding));
        }
    }
    let mut notes = Vec::new();
    if found.is_empty() {
        notes.push("no formula, recurrence or series was found".to_owned());
    }
    let terms = &solver.terms;
    let values = terms.values.iter().take(TERMS_PRINTED);
    Ok(Findings {
        names: vec![terms.name.to_string()],
        terms: Some(FirstTerms {
            start: terms.start,
            values: values.cloned().collect(),
        }),
        found,
        notes,
    })
}

/// The error that shows the first terms, and names a form that there is.
fn nothing_found(solver: &mut Solver, form: Form) -> Result<Problem> {
    let mut help = format!("a guess was tried on {} terms", solver.terms.values.len());
    for other in Form::ALL.into_iter().filter(|other| *other != form) {
        if solver.find(other)?.is_some() {
            help = format!("ask for its `{}` instead", other.name());
            break;
        }
    }
    let message = format!("no {} was found; {}", form.name(), solver.terms.in_brief());
    Ok(Problem::at(
        solver.terms.span,
        &Fault::undefined(message).with_help(help),
    ))
}
