//! Runs over `PATTERN in SOURCE` where the source is known: the loops of `for` and of binders.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::object::{Object, Want};
use super::pace::Pace;
use super::scope::Scope;
use super::stop::{At, Result, Stop, refuse};
use super::subject::{Subject, Vocabulary};
use super::written::{bare, pattern_span};
use crate::counting::budget;
use crate::counting::measure::{Op, Sort, Term};
use crate::counting::value::{Collection, ListStyle, Value};
use crate::diagnostic::Problem;
use crate::syntax::tree::{Binding, ExprKind, Pattern};

/// Called in the scope of each pass. It says whether to go on.
pub(super) type Visit<'a> = dyn FnMut(&Scope) -> Result<ControlFlow<()>> + 'a;

/// What a visit gives, to stop the loop if this holds and otherwise to go on.
pub(super) fn break_if(is_done: bool) -> ControlFlow<()> {
    if is_done {
        ControlFlow::Break(())
    } else {
        ControlFlow::Continue(())
    }
}

impl Scope {
    /// Visits each way to give the bindings values, with the last changing fastest. With no
    /// bindings there is one pass. It gives `Break` if a visit did.
    pub fn each_pass(&self, bindings: &[Binding], visit: &mut Visit) -> Result<ControlFlow<()>> {
        self.passes(bindings, false, visit)
    }

    /// The same, for an action that never stops the loop but by an error.
    pub fn on_every_pass(
        &self,
        bindings: &[Binding],
        mut action: impl FnMut(&Scope) -> Result<()>,
    ) -> Result<()> {
        let mut visit = |scope: &Scope| action(scope).map(ControlFlow::Continue);
        self.each_pass(bindings, &mut visit).map(drop)
    }

    /// `each_pass`, but if the caller `keeps_values` from each, too many are refused at the start.
    pub fn passes(
        &self,
        bindings: &[Binding],
        keeps_values: bool,
        visit: &mut Visit,
    ) -> Result<ControlFlow<()>> {
        match bindings.split_first() {
            Some((binding, later)) => {
                let source = self.source_of(binding)?;
                self.passes_over(source, binding, later, keeps_values, visit)
            }
            None => visit(self),
        }
    }

    /// What a binding runs over. Boxes that are written by name are the boxes.
    pub fn source_of(&self, binding: &Binding) -> Result<Object> {
        if self.is_over_written_boxes(binding) {
            return self.naming_boxes().object(&binding.source);
        }
        self.warn_of_joined_kinds(&binding.source);
        let source = self.object_as(&binding.source, Want::Members)?;
        if let Object::Family(subject) = &source {
            self.warn_of_two_orders(&subject.vocabulary, binding.source.span);
        }
        Ok(source)
    }

    fn is_over_written_boxes(&self, binding: &Binding) -> bool {
        let head = match &bare(&binding.source).kind {
            ExprKind::Sum(first, _) => &**first,
            _ => &binding.source,
        };
        let is_name = matches!(bare(head).kind, ExprKind::Name(_));
        let has_one_name = matches!(binding.pattern, Pattern::Name(_));
        !is_name && has_one_name && self.is_written_as_boxes(&binding.source)
    }

    /// `passes`, where the first binding's `source` is known already.
    pub fn passes_over(
        &self,
        source: Object,
        binding: &Binding,
        later: &[Binding],
        keeps_values: bool,
        visit: &mut Visit,
    ) -> Result<ControlFlow<()>> {
        let mut first = Loop {
            is_over_boxes: self.is_over_written_boxes(binding),
            scope: self.clone(),
            binding,
            later,
            keeps_values,
            visit,
            passes_begun: 0,
        };
        match source {
            Object::Family(subject) => {
                self.skip_in_dry_run()?;
                first.over_members(self, &subject)
            }
            // The core knows what a missing list does to a condition.
            Object::Term(Term::Const(Value::Missing)) if self.is_in_condition() => {
                Err(Stop::NeedsMember(self.level))
            }
            Object::Term(term) => first.over_value(self, &self.settle(term, binding.source.span)?),
        }
    }

    /// The scope of a loop over a family, whose items may be named there.
    pub fn among_members(&self, vocabulary: &Arc<Vocabulary>) -> Scope {
        let mut scope = self.clone();
        scope.items_at_hand = vocabulary.items.clone();
        scope.enter_setting(vocabulary);
        scope.mood.is_mixed |= vocabulary.entry == Sort::Unknown;
        scope.mood.is_ragged |= vocabulary.is_ragged();
        scope
    }

    /// Binds the names of a pattern to a term, or to its parts.
    pub fn bind_pattern(&mut self, pattern: &Pattern, term: Term, is_entry: bool) -> Result<()> {
        let (patterns, span) = match pattern {
            Pattern::Name(name) => {
                self.bind(name.text.clone(), Object::Term(term), is_entry);
                return Ok(());
            }
            Pattern::Parts(patterns, span) => (patterns, *span),
        };
        if let sort @ (Sort::Number | Sort::Bool) = term.sort() {
            let found = sort.name();
            let message =
                format!("this pattern takes a list apart, but each value here is {found}");
            let help = "for neighbours, write `(a, b) in pairs`";
            return refuse(Problem::error(span, message).with_help(help));
        }
        let parts = patterns.len();
        for (part, pattern) in patterns.iter().enumerate() {
            let part = self.apply(Op::Part { part, parts }, [term.clone()], span)?;
            self.bind_pattern(pattern, part, is_entry)?;
        }
        Ok(())
    }

    /// The value that a pattern took apart, put together again from its names.
    pub fn reassemble(&self, pattern: &Pattern) -> Result<Term> {
        match pattern {
            Pattern::Name(name) => {
                let object = self.naming_boxes().name(&name.text, name.span)?;
                self.coerce(object, Want::Count, name.span)
            }
            Pattern::Parts(patterns, span) => {
                let parts = patterns.iter().map(|part| self.reassemble(part));
                let parts = parts.collect::<Result<Vec<_>>>()?;
                self.apply(Op::List(ListStyle::Pair), parts, *span)
            }
        }
    }

    /// The value of each binding on this pass.
    pub fn values_of(&self, bindings: &[Binding]) -> Result<Vec<Value>> {
        let value = |Binding { pattern, source }: &Binding| {
            self.settle(self.reassemble(pattern)?, source.span)
        };
        bindings.iter().map(value).collect()
    }

    /// This pass in words, such as `n = 3, k = 1`.
    pub fn describe_pass(&self, bindings: &[Binding]) -> Result<String> {
        let mut equations = Vec::new();
        for (binding, value) in bindings.iter().zip(self.values_of(bindings)?) {
            let name = self.text(pattern_span(&binding.pattern));
            equations.push(format!("{name} = {}", value.brief()));
        }
        Ok(equations.join(", "))
    }
}

/// The loop over one binding. The loops of the later bindings run inside each of its passes.
struct Loop<'a, 'visit> {
    /// What the scope of each pass starts from.
    scope: Scope,
    binding: &'a Binding,
    later: &'a [Binding],
    keeps_values: bool,
    is_over_boxes: bool,
    visit: &'a mut Visit<'visit>,
    passes_begun: usize,
}

impl Loop<'_, '_> {
    fn over_members(&mut self, outer: &Scope, subject: &Subject) -> Result<ControlFlow<()>> {
        self.scope = self.scope.among_members(&subject.vocabulary);
        let span = self.binding.source.span;
        let query = outer.counted(subject, span);
        // The core cannot carry a `Stop`, so the outcome of the last pass is kept here.
        let mut last = Ok(ControlFlow::Continue(()));
        let listing = query.each_member(&mut |entries| {
            last = self.pass(entries);
            Ok(matches!(last, Ok(ControlFlow::Continue(()))))
        });
        listing.at(span)?;
        last
    }

    /// Runs over a list or a string in its own order, or over anything else as a collection.
    fn over_value(&mut self, outer: &Scope, source: &Value) -> Result<ControlFlow<()>> {
        let span = self.binding.source.span;
        let items = source.to_collection().at(span)?;
        self.bring_to_hand(&items);
        let values: Box<dyn Iterator<Item = Value>> = match source {
            Value::List(_) | Value::Text(_) => {
                Box::new(source.to_entries().at(span)?.to_vec().into_iter())
            }
            _ => Box::new(items.iter()),
        };
        if self.keeps_values && self.later.is_empty() {
            items.reserve().at(span)?;
        }
        let is_outermost = outer.depth == 0 && !outer.is_in_condition() && outer.locals.is_none();
        let mut pace = is_outermost.then(|| Pace::of(&items, outer.text(span)));
        for value in values {
            if let Some(pace) = &mut pace {
                pace.step();
            }
            if self.pass(value)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Lets the body name these items, and notes whether they vary in sort.
    fn bring_to_hand(&mut self, items: &Arc<Collection>) {
        let sort = Sort::of(&Value::Collection(items.clone())).inner();
        if sort.innermost() == Sort::Unknown {
            self.scope.mood.is_mixed = true;
            self.scope.mood.is_ragged |= Sort::is_ragged(items);
        }
        if sort != Sort::Number {
            self.scope.items_at_hand = Some(items.clone());
        }
    }

    /// Binds one value, and runs the later loops inside it.
    fn pass(&mut self, value: Value) -> Result<ControlFlow<()>> {
        budget::poll().at(self.binding.source.span)?;
        self.passes_begun = self.passes_begun.saturating_add(1);
        self.scope.skip_late_pass(self.passes_begun)?;
        let mut scope = self.scope.clone();
        match &self.binding.pattern {
            Pattern::Name(name) if self.is_over_boxes => scope.bind_box(name.text.clone(), value),
            pattern => scope.bind_pattern(pattern, Term::Const(value), false)?,
        }
        budget::deeper(|| scope.passes(self.later, self.keeps_values, self.visit))
    }
}
