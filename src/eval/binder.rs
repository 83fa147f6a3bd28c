//! Binders such as `sum(x in L: …)`, comprehensions and filters.
//!
//! Over a source that is known they are unrolled: the body is lowered once for each value. Over a
//! part of the member they stay in the term, with a variable for each name.

use std::ops::ControlFlow;

use super::long_range::Narrowed;
use super::measure::binder_named;
use super::object::{Object, Want};
use super::scope::Scope;
use super::stop::{At, Result, Stop, defer_error, refuse};
use crate::builtins::{self, Category};
use crate::counting::fault::OrInternal;
use crate::counting::measure::{Measure, Op, Reduce, Reducer, Sort, Term, Variable};
use crate::counting::value::ListStyle;
use crate::diagnostic::{Problem, Span};
use crate::syntax::tree::{Binding, Expr, Name, Pattern};

/// Lowers the body, in a scope in which the binder's names are bound.
type Body<'a> = dyn Fn(&Scope) -> Result<Term> + 'a;

/// A condition is unrolled into no more terms than this.
const MOST_UNROLLED: usize = 50_000;

impl Scope {
    /// `NAME(BINDINGS: BODY)`
    pub fn binder(
        &self,
        name: &Name,
        bindings: &[Binding],
        body: &Expr,
        span: Span,
    ) -> Result<Term> {
        let word = name.text.to_lowercase();
        if word == "graph" || word == "digraph" {
            return self.graph_by_test(word == "digraph", bindings, body, span);
        }
        let Some(reduce) = binder_named(&name.text) else {
            return refuse(no_such_binder(name));
        };
        self.reduce(reduce, bindings, None, span, &|scope| match reduce {
            Reduce::All | Reduce::Any | Reduce::Count => scope.test(body),
            Reduce::Sum | Reduce::Product => scope.number(body),
            Reduce::Min | Reduce::Max => scope.as_size(scope.term(body)?, body.span),
            _ => scope.term(body),
        })
    }

    /// `[BINDINGS: BODY]`
    pub fn comprehension(&self, bindings: &[Binding], body: &Expr, span: Span) -> Result<Term> {
        let binding = bindings.first().or_internal("a binder binds a name");
        let source = match self.source_of(binding.at(span)?) {
            Err(Stop::NeedsMember(_)) => None,
            source => Some(source?),
        };
        let value_of = |scope: &Scope| scope.term(body);
        let list = self.reduce(Reduce::List, bindings, source.clone(), span, &value_of)?;
        match (source, list.constant()) {
            (Some(source), Some(values)) if !self.is_in_condition() && !self.is_dry_run() => {
                let weighed = self.weighed_by_sources(values, source, &bindings[1..], span)?;
                Ok(weighed.map_or(list, Term::Const))
            }
            _ => Ok(list),
        }
    }

    /// `{BINDING: TEST}`, which the core takes as a list of pairs of an item and its test.
    pub fn filter(&self, binding: &Binding, test: &Expr, span: Span) -> Result<Term> {
        let pair = |scope: &Scope| {
            let test = scope
                .with_mood(|mood| mood.reads_braces = true)
                .test(test)?;
            let item = scope.reassemble(&binding.pattern)?;
            scope.apply(Op::List(ListStyle::Pair), [item, test], span)
        };
        let source = match self.source_of(binding) {
            Err(Stop::NeedsMember(_)) => None,
            source => match self.narrowed(source?, binding, test)? {
                Narrowed {
                    source,
                    is_exact: true,
                } => return self.coerce(source, Want::Members, span),
                Narrowed { source, .. } => Some(source),
            },
        };
        let bindings = std::slice::from_ref(binding);
        let items = self.reduce(Reduce::Filter, bindings, source.clone(), span, &pair)?;
        match source.filter(Object::has_weights) {
            Some(source) => {
                let whole = self.coerce(source, Want::Members, binding.source.span)?;
                self.apply(Op::WeighedAs, [items, whole], span)
            }
            None => Ok(items),
        }
    }

    /// Reduces the body's values: to a constant if they are all known, and otherwise to a term.
    /// `source` is that of the first binding, if it has been worked out already.
    fn reduce(
        &self,
        reduce: Reduce,
        bindings: &[Binding],
        source: Option<Object>,
        span: Span,
        body: &Body,
    ) -> Result<Term> {
        let mut unrolling = Unrolling {
            reducer: Reducer::new(reduce),
            terms: Vec::new(),
            may_be_open: self.has_member_in_scope(),
            is_open: false,
        };
        let keeps_values = reduce.keeps_all() && !unrolling.may_be_open;
        let mut visit = |scope: &Scope| unrolling.add(body(scope), self.level, span);
        let (first, later) = bindings
            .split_first()
            .or_internal("a binder binds a name")
            .at(span)?;
        let source = source.map_or_else(|| self.source_of(first), Ok);
        if let (Ok(Object::Family(subject)), []) = (&source, later)
            && !self.has_member_in_scope()
            && let Some(total) = self.total_over_family(reduce, first, subject, body)
        {
            return Ok(Term::number(total));
        }
        // To lower it a second time would double the work at each level of nested binders.
        let open_source = source.as_ref().ok().and_then(Object::open_term);
        let open_source = open_source
            .filter(|term| !self.is_count_of_family(&first.source, term))
            .cloned();
        let outcome = source
            .and_then(|source| self.passes_over(source, first, later, keeps_values, &mut visit));
        let list = match outcome {
            Ok(_) if unrolling.is_open => Term::of(Op::List(ListStyle::Brackets), unrolling.terms),
            Ok(_) => return unrolling.reducer.finish().map(Term::Const).at(span),
            Err(Stop::NeedsMember(level)) if level == self.level => {
                self.map(bindings, open_source, body)?
            }
            Err(stop) => return Err(stop),
        };
        match reduce {
            Reduce::List => Ok(list),
            _ => Ok(Term::of(reduce, [list])),
        }
    }

    /// Whether anything that can be named here depends on a member.
    fn has_member_in_scope(&self) -> bool {
        let mut locals = self.each_local();
        self.is_in_condition() || locals.any(|local| local.object.open_term().is_some())
    }

    /// The list of the body's values, as a term in which each pattern is bound to a variable.
    /// `first_source` is that of the first binding, if it has been lowered already.
    fn map(
        &self,
        bindings: &[Binding],
        mut first_source: Option<Term>,
        body: &Body,
    ) -> Result<Term> {
        let mut scope = self.clone();
        let mut sources = Vec::new();
        for Binding { pattern, source } in bindings {
            let list = match first_source.take() {
                Some(list) => list,
                None => scope.term_as(source, Want::Members)?,
            };
            let variable = Variable::fresh(match list.sort() {
                // A number n stands for 1..n.
                Sort::Number => Sort::Number,
                sort => sort.inner(),
            });
            let is_entry = names_entries(pattern, &list);
            scope.bind_pattern(pattern, Term::Var(variable.clone()), is_entry)?;
            sources.push((variable, list));
        }
        let body = defer_error(body(&scope))?;
        Ok(Term::Map(sources, Box::new(body)))
    }
}

/// The values of a binder's body so far.
struct Unrolling {
    /// It takes the values for as long as they are constants.
    reducer: Reducer,
    /// Every value, in case a later one depends on the member. They are kept only if one may.
    terms: Vec<Term>,
    may_be_open: bool,
    /// Some value depends on the member.
    is_open: bool,
}

impl Unrolling {
    /// Takes the body's value on one pass, and says whether more are needed. If there are too many
    /// to unroll, it stops as if the source depended on the member at this level.
    fn add(
        &mut self,
        mut value: Result<Term>,
        level: usize,
        span: Span,
    ) -> Result<ControlFlow<()>> {
        if self.is_open {
            value = defer_error(value);
        }
        let term = value?;
        match &term {
            Term::Const(value) if !self.is_open => self.reducer.push(value.clone()).at(span)?,
            _ => self.is_open = true,
        }
        if self.may_be_open {
            self.terms.push(term);
        }
        if self.is_open && self.terms.len() > MOST_UNROLLED {
            return Err(Stop::NeedsMember(level));
        }
        if self.reducer.is_settled() {
            return Ok(ControlFlow::Break(()));
        }
        Ok(ControlFlow::Continue(()))
    }
}

/// Whether the names of a pattern are single entries, as in `x in it` and `(a, b) in pairs`.
fn names_entries(pattern: &Pattern, source: &Term) -> bool {
    matches!(
        (pattern, source),
        (_, Term::Entries(_))
            | (
                Pattern::Parts(..),
                Term::Apply(Op::Measure(Measure::Pairs { .. }), _)
            )
    )
}

fn no_such_binder(name: &Name) -> Problem {
    let message = format!("`{}` cannot run over `name in …`", name.text);
    let problem = Problem::error(name.span, message);
    let rows = builtins::of_category(Category::Binder);
    let binders: Vec<&str> = rows.map(|row| row.name).collect();
    match binders.split_last() {
        Some((last, others)) => {
            problem.with_help(format!("the binders are {} and {last}", others.join(", ")))
        }
        None => problem,
    }
}
