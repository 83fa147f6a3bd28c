//! How a rule says what it binds, and where. Each of these keeps the bound names up to date, and
//! writes the log from which an editor learns what each name refers to.

use std::ops::Range;
use std::sync::Arc;

use nom::Parser;

use super::input::Input;
use super::stop::Rule;
use crate::counting::budget;
use crate::diagnostic::Span;
use crate::syntax::names::log::{Event, Role, Scope};
use crate::syntax::names::normalized;
use crate::syntax::tree::{Base, Expr, ExprKind, Name, Operand, Pattern, chain_operands};

/// A rule in a scope of its own. The names that it defines are forgotten after it.
pub(super) fn scoped<'a, T>(scope: Scope, rule: impl Rule<'a, T>) -> impl Rule<'a, T> {
    let mut rule = assuming(|_| (), rule);
    move |input: Input<'a>| {
        input.log(Event::Enter(scope));
        let result = rule.parse(input);
        input.log(Event::Leave);
        result
    }
}

/// A rule that is read with the words that `assume_names` marks as bound, whose definitions are
/// elsewhere in the text. They are forgotten after it.
pub(super) fn assuming<'a, T>(
    assume_names: impl Fn(Input<'a>),
    mut rule: impl Rule<'a, T>,
) -> impl Rule<'a, T> {
    move |input: Input<'a>| {
        let outer = input.state.bound.borrow().number_of_locals();
        assume_names(input);
        let result = rule.parse(input);
        input.state.bound.borrow_mut().truncate_locals(outer);
        result
    }
}

/// The part of the log that a rule wrote, which is to be moved to a later place.
pub(super) struct Deferred(Range<usize>);

/// A rule whose names may be defined later in the text, as the `n` of `n^2 for n in 1..9` is. Give
/// its part of the log to [`Input::resume`] once the definitions have been read.
pub(super) fn deferred<'a, T>(mut rule: impl Rule<'a, T>) -> impl Rule<'a, (T, Deferred)> {
    move |input: Input<'a>| {
        let start = input.state.name_log.borrow().events.len();
        let (rest, output) = rule.parse(input)?;
        let end = input.state.name_log.borrow().events.len();
        Ok((rest, (output, Deferred(start..end))))
    }
}

impl Input<'_> {
    /// Whether the token is one of the user's names, which hides a keyword of that spelling.
    pub(super) fn is_bound(self) -> bool {
        self.is_name() && self.binds(&normalized(self.text()))
    }

    /// Whether this name is bound here.
    pub(super) fn binds(self, name: &str) -> bool {
        self.state.bound.borrow().contains(name) || (self.state.is_bound_earlier)(name)
    }

    /// Binds the name of a `let` for the rest of the script, and any other within its scope.
    pub(super) fn define(self, name: &Name, role: Role) {
        let mut bound = self.state.bound.borrow_mut();
        match role {
            Role::Value | Role::Function => bound.add_global(name.text.clone()),
            _ => bound.add_local(name.text.clone()),
        }
        self.log(Event::Define(name.span, role));
    }

    /// Binds the names of `patterns in source`. The items of the source may be named from here on.
    pub(super) fn define_patterns(self, patterns: &[Pattern], source: &Expr, role: Role) {
        self.log(Event::ExposeItems(source.span));
        for name in patterns.iter().flat_map(Pattern::names) {
            self.define(name, role);
        }
    }

    /// Marks this token as a bound name, until the nearest [`assuming`] ends.
    pub(super) fn assume_bound(self) {
        self.assume(normalized(self.text()).into());
    }

    /// Marks as bound the items, boxes and entries that a base spells out.
    pub(super) fn assume_names_of(self, base: &Base) {
        let operands = match base {
            Base::Given(given) => return self.assume_names_in(given),
            Base::Spelt { operands, .. } => operands,
        };
        for operand in operands {
            match operand {
                Operand::Items(items) => self.assume_names_in(items),
                Operand::Bindings(bindings) => {
                    for name in bindings.iter().flat_map(|binding| binding.pattern.names()) {
                        self.assume(name.text.clone());
                    }
                }
                _ => {}
            }
        }
    }

    /// Marks as bound the bare names in a collection or a sum of unknowns.
    fn assume_names_in(self, expr: &Expr) {
        budget::deeper(|| match &expr.kind {
            ExprKind::Name(name) if !self.binds(name) => self.assume(name.clone()),
            ExprKind::Group(inner) => self.assume_names_in(inner),
            ExprKind::Family(family) => self.assume_names_of(&family.base),
            ExprKind::Braces(elements) => {
                self.assume_names_in_each(elements.iter().map(|element| &element.item));
            }
            ExprKind::Sum(first, rest) => self.assume_names_in_each(chain_operands(first, rest)),
            ExprKind::Product(first, rest) => {
                self.assume_names_in_each(chain_operands(first, rest));
            }
            _ => {}
        });
    }

    fn assume_names_in_each<'e>(self, exprs: impl Iterator<Item = &'e Expr>) {
        for expr in exprs {
            self.assume_names_in(expr);
        }
    }

    fn assume(self, name: Arc<str>) {
        self.state.bound.borrow_mut().add_local(name);
    }

    /// Adds an event to the log, if one is kept.
    pub(super) fn log(self, event: Event) {
        if self.state.logs_names {
            self.state.name_log.borrow_mut().events.push(event);
        }
    }

    /// Moves what was deferred to the end of the log, in a scope that sees all defined since.
    pub(super) fn resume(self, Deferred(part): Deferred, scope: Scope) {
        self.log(Event::Enter(scope));
        self.state.name_log.borrow_mut().events[part.start..].rotate_left(part.len());
        self.log(Event::Leave);
    }

    /// Keeps the log of the statement at `span`, which has no error.
    pub(super) fn keep_log(self, span: Span) {
        if self.state.logs_names {
            self.state.name_log.borrow_mut().keep_statement(span);
        }
    }

    /// Drops the log of a statement that has an error.
    pub(super) fn discard_log(self) {
        self.state.name_log.borrow_mut().discard_statement();
    }
}
