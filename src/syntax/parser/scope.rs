//! The user's names, which hide keywords.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;

use super::Parser;
use crate::counting::budget;
use crate::syntax::tree::{Base, Expr, ExprKind, Pattern};

pub(super) struct Scope<'a> {
    is_bound_earlier: &'a dyn Fn(&str) -> bool,
    lets: FxHashSet<Arc<str>>,
    /// Outermost first.
    locals: Vec<Arc<str>>,
    /// How often each name is among the locals.
    uses: FxHashMap<Arc<str>, usize>,
}

impl<'a> Scope<'a> {
    pub fn new(is_bound_earlier: &'a dyn Fn(&str) -> bool) -> Scope<'a> {
        Scope {
            is_bound_earlier,
            lets: FxHashSet::default(),
            locals: Vec::new(),
            uses: FxHashMap::default(),
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.uses.get(name).is_some_and(|&uses| uses > 0)
            || self.lets.contains(name)
            || (self.is_bound_earlier)(name)
    }

    pub fn locals(&self) -> &[Arc<str>] {
        &self.locals
    }

    /// Binds a name for the rest of the script.
    pub fn define(&mut self, name: &Arc<str>) {
        self.lets.insert(name.clone());
    }

    /// Binds a name until the nearest `scoped` ends.
    pub fn declare(&mut self, name: &Arc<str>) {
        *self.uses.entry(name.clone()).or_default() += 1;
        self.locals.push(name.clone());
    }

    pub fn declare_pattern(&mut self, pattern: &Pattern) {
        match pattern {
            Pattern::Name(name) => self.declare(&name.text),
            Pattern::Parts(parts, _) => parts.iter().for_each(|part| self.declare_pattern(part)),
        }
    }

    /// Binds the items, boxes and unknowns that a base spells out.
    pub fn declare_names_of(&mut self, base: &Base) {
        match base {
            Base::Tuples { bindings } => bindings
                .iter()
                .for_each(|binding| self.declare_pattern(&binding.pattern)),
            Base::Distribute { items, boxes, .. } => [items, boxes]
                .into_iter()
                .for_each(|e| self.declare_names_in(e)),
            Base::Given(items)
            | Base::Perm { items, .. }
            | Base::Choose { items, .. }
            | Base::Subsets { items }
            | Base::Words { items, .. }
            | Base::Functions { to: items, .. }
            | Base::Necklaces { items, .. }
            | Base::Groups { items, .. }
            | Base::Solutions { left: items, .. } => self.declare_names_in(items),
            _ => {}
        }
    }

    fn declare_names_in(&mut self, expr: &Expr) {
        budget::deeper(|| match &expr.kind {
            ExprKind::Name(name) if !self.has(name) => self.declare(name),
            ExprKind::Group(inner) => self.declare_names_in(inner),
            ExprKind::Family(family) => self.declare_names_of(&family.base),
            ExprKind::Braces(elements) => elements
                .iter()
                .for_each(|element| self.declare_names_in(&element.item)),
            ExprKind::Sum(first, rest) => {
                operands(first, rest).for_each(|term| self.declare_names_in(term))
            }
            ExprKind::Product(first, rest) => {
                operands(first, rest).for_each(|factor| self.declare_names_in(factor))
            }
            _ => {}
        })
    }
}

pub(super) fn operands<'e, Operator>(
    first: &'e Expr,
    rest: &'e [(Operator, Expr)],
) -> impl Iterator<Item = &'e Expr> {
    std::iter::once(first).chain(rest.iter().map(|(_, operand)| operand))
}

pub(super) fn normalized(text: &str) -> Arc<str> {
    if text.is_ascii() {
        text.into()
    } else {
        text.nfc().collect::<String>().into()
    }
}

impl Parser<'_> {
    pub(super) fn is_bound(&self, position: usize) -> bool {
        self.is_name(position) && self.scope.has(&normalized(self.text(position)))
    }

    /// Reads a part, and then forgets the names that it declared.
    pub(super) fn scoped<T>(&mut self, part: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.scope.locals.len();
        let result = part(self);
        for name in self.scope.locals.drain(outer..) {
            self.scope.uses.entry(name).and_modify(|uses| *uses -= 1);
        }
        result
    }
}
