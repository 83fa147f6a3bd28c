//! Binders, comprehensions and filters. Over a source that is known they are unrolled; over part of a member they stay.

use std::ops::ControlFlow;

use super::expression::{Want, put_off};
use super::pace::Pace;
use super::scope::{At, Object, Result, Scope, Stop, refuse};
use crate::counting::budget;
use crate::counting::measure::{Measure, Op, Reduce, Reducer, Sort, Term, Variable};
use crate::counting::value::{ListStyle, Value};
use crate::diagnostic::{Problem, Span};
use crate::syntax::tree::{Binding, Expr, Name, Pattern};

type Body<'a> = dyn Fn(&Scope) -> Result<Term> + 'a;

/// Called in the scope of each pass. It says whether to go on.
pub(super) type Visit<'a> = dyn FnMut(&Scope) -> Result<ControlFlow<()>> + 'a;

/// A condition is unrolled into no more terms than this.
const MOST_UNROLLED: usize = 50_000;

pub(super) fn reduction(name: &str) -> Option<Reduce> {
    Some(match name {
        "all" => Reduce::All,
        "any" => Reduce::Any,
        "count" => Reduce::Count,
        "sum" => Reduce::Sum,
        "product" => Reduce::Product,
        "min" => Reduce::Min,
        "max" => Reduce::Max,
        "distinct" => Reduce::Distinct,
        "unique" => Reduce::Unique,
        "shape" => Reduce::Shape,
        _ => return None,
    })
}

impl Scope {
    pub fn binder(
        &self,
        name: &Name,
        bindings: &[Binding],
        body: &Expr,
        span: Span,
    ) -> Result<Term> {
        let Some(reduce) = reduction(&name.text.to_lowercase()) else {
            let problem = Problem::error(
                name.span,
                format!("`{}` cannot run over `name in …`", name.text),
            );
            return refuse(
                problem
                    .with_help("the binders are all, any, count, sum, product, min, max, distinct, unique and shape"),
            );
        };
        self.reduce(reduce, bindings, span, &|scope| match reduce {
            Reduce::All | Reduce::Any | Reduce::Count => scope.test(body),
            Reduce::Sum | Reduce::Product => scope.number(body),
            _ => scope.term(body),
        })
    }

    pub fn comprehension(&self, bindings: &[Binding], body: &Expr, span: Span) -> Result<Term> {
        self.reduce(Reduce::List, bindings, span, &|scope| scope.term(body))
    }

    pub fn filter(&self, binding: &Binding, test: &Expr, span: Span) -> Result<Term> {
        self.reduce(
            Reduce::Filter,
            std::slice::from_ref(binding),
            span,
            &|scope| {
                let test = scope
                    .with_mood(|mood| mood.reads_braces = true)
                    .test(test)?;
                scope.apply(
                    Op::List(ListStyle::Pair),
                    [scope.whole(&binding.pattern)?, test],
                    span,
                )
            },
        )
    }

    /// The value that a pattern took apart.
    pub fn whole(&self, pattern: &Pattern) -> Result<Term> {
        match pattern {
            Pattern::Name(name) => {
                self.coerce(self.name(&name.text, name.span)?, Want::Count, name.span)
            }
            Pattern::Parts(parts, span) => self.apply(
                Op::List(ListStyle::Pair),
                parts
                    .iter()
                    .map(|part| self.whole(part))
                    .collect::<Result<Vec<_>>>()?,
                *span,
            ),
        }
    }

    fn reduce(
        &self,
        reduce: Reduce,
        bindings: &[Binding],
        span: Span,
        body: &Body,
    ) -> Result<Term> {
        let mut reducer = Reducer::new(reduce, self.order());
        // The values are kept as well only in a condition, where a later one may turn out to depend on the member.
        let may_stay = self.frame.is_some()
            || self.each_local().any(
                |local| matches!(&local.object, Object::Term(term) if term.constant().is_none()),
            );
        let (mut terms, mut stays) = (Vec::new(), false);
        let unrolled = self.passes(bindings, reduce.keeps_all() && !may_stay, &mut |scope| {
            let term = if stays {
                put_off(body(scope))?
            } else {
                body(scope)?
            };
            match &term {
                Term::Const(value) if !stays => reducer.push(value.clone()).at(span)?,
                _ => stays = true,
            }
            terms.extend(may_stay.then_some(term));
            match stays && terms.len() > MOST_UNROLLED {
                true => Err(Stop::NeedsMember(self.level)),
                false => Ok(if reducer.is_settled() {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }),
            }
        });
        let list = match unrolled {
            Ok(_) if !stays => return reducer.finish().map(Term::Const).at(span),
            Ok(_) => Term::of(Op::List(ListStyle::Brackets), terms),
            Err(Stop::NeedsMember(level)) if level == self.level => self.map(bindings, body)?,
            Err(stop) => return Err(stop),
        };
        Ok(if reduce == Reduce::List {
            list
        } else {
            Term::of(reduce, [list])
        })
    }

    /// Runs over bindings whose sources are known.
    pub fn each_pass(&self, bindings: &[Binding], visit: &mut Visit) -> Result<ControlFlow<()>> {
        self.passes(bindings, false, visit)
    }

    /// If a value from each pass `is_kept`, too many passes are refused at once.
    fn passes(
        &self,
        bindings: &[Binding],
        is_kept: bool,
        visit: &mut Visit,
    ) -> Result<ControlFlow<()>> {
        let Some((Binding { pattern, source }, later)) = bindings.split_first() else {
            return visit(self);
        };
        let (mut outer, mut passes) = (self.clone(), 0);
        let mut pass = |outer: &Scope, value: Value| {
            budget::poll().at(source.span)?;
            self.skip_after_a_few(&mut passes)?;
            let mut scope = outer.clone();
            scope.bind_pattern(pattern, Term::Const(value), false)?;
            budget::deeper(|| scope.passes(later, is_kept, visit))
        };
        let values = match self.object_as(source, Want::Members)? {
            Object::Family(subject) => {
                self.skip_if(|| true)?;
                let mut flow = Ok(ControlFlow::Continue(()));
                outer.items_at_hand = subject.vocabulary.items.clone();
                outer.enter_setting(&subject.vocabulary);
                outer.mood.is_mixed |= subject.vocabulary.entry == Sort::Unknown;
                let each = self
                    .counted(&subject, source.span)
                    .each_member(&mut |entries| {
                        flow = pass(&outer, entries);
                        Ok(matches!(flow, Ok(ControlFlow::Continue(()))))
                    });
                return each.at(source.span).and(flow);
            }
            Object::Term(Term::Const(Value::Missing)) if self.frame.is_some() => {
                return Err(Stop::NeedsMember(self.level));
            }
            Object::Term(term) => self.settle(term, source.span)?,
        };
        let items = values.to_collection().at(source.span)?;
        let sort = Sort::of(&Value::Collection(items.clone())).inner();
        outer.mood.is_mixed |=
            sort == Sort::Unknown || sort.inner() == Sort::Unknown && matches!(sort, Sort::List(_));
        if sort != Sort::Number {
            outer.items_at_hand = Some(items.clone());
        }
        let in_order: Box<dyn Iterator<Item = Value>> = match &values {
            Value::List(_) | Value::Text(_) => {
                Box::new(values.to_entries().at(source.span)?.to_vec().into_iter())
            }
            _ => Box::new(items.iter()),
        };
        (is_kept && later.is_empty())
            .then(|| items.reserve())
            .transpose()
            .at(source.span)?;
        let is_outermost =
            self.depth == 0 && self.frame.is_none() && self.each_local().next().is_none();
        let mut pace = is_outermost.then(|| Pace::of(&items, self.text(source.span)));
        in_order
            .inspect(|_| pace.iter_mut().for_each(Pace::step))
            .map(|value| pass(&outer, value))
            .find(|flow| !matches!(flow, Ok(ControlFlow::Continue(()))))
            .unwrap_or(Ok(ControlFlow::Continue(())))
    }

    /// The list of the body's values, as a term.
    fn map(&self, bindings: &[Binding], body: &Body) -> Result<Term> {
        let (mut scope, mut sources) = (self.clone(), Vec::new());
        for Binding { pattern, source } in bindings {
            let list = scope.term_as(source, Want::Members)?;
            let variable = Variable::fresh(if list.sort() == Sort::Number {
                Sort::Number
            } else {
                list.sort().inner()
            });
            let is_entry = match &list {
                Term::Apply(Op::Measure(Measure::Pairs { .. }), _) => {
                    matches!(pattern, Pattern::Parts(..))
                }
                list => matches!(list, Term::Entries(_)),
            };
            scope.bind_pattern(pattern, Term::Var(variable.clone()), is_entry)?;
            sources.push((variable, list));
        }
        Ok(Term::Map(sources, Box::new(put_off(body(&scope))?)))
    }

    pub fn bind_pattern(&mut self, pattern: &Pattern, term: Term, is_entry: bool) -> Result<()> {
        match pattern {
            Pattern::Name(name) => self.bind(name.text.clone(), Object::Term(term), is_entry),
            Pattern::Parts(_, span) if matches!(term.sort(), Sort::Number | Sort::Bool) => {
                let problem = Problem::error(
                    *span,
                    format!(
                        "this pattern takes a list apart, but each value here is {}",
                        term.sort().name()
                    ),
                );
                return refuse(problem.with_help("for neighbours, write `(a, b) in pairs`"));
            }
            Pattern::Parts(parts, span) => {
                for (part, pattern) in parts.iter().enumerate() {
                    let term = self.apply(
                        Op::Part {
                            part,
                            parts: parts.len(),
                        },
                        [term.clone()],
                        *span,
                    )?;
                    self.bind_pattern(pattern, term, is_entry)?;
                }
            }
        }
        Ok(())
    }
}
