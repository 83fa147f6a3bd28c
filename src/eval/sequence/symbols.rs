//! A scope in which some names stand for formulas.
//!
//! Nothing here decides that an expression is free of n by trying values. The evaluator is run with
//! each open name bound to an unknown, so a constant that it gives never depended on one.

use std::sync::Arc;

use crate::counting::algebra::Expression;
use crate::counting::measure::{Sort, Term, Variable};
use crate::counting::number::Number;
use crate::diagnostic::Span;
use crate::eval::object::Object;
use crate::eval::scope::Scope;
use crate::syntax::tree::Expr;

#[derive(Clone)]
pub(super) struct Symbols {
    /// Each open name is bound in it to an unknown number.
    pub scope: Scope,
    /// A later one hides an earlier one.
    open: Vec<(Arc<str>, Expression)>,
}

impl Symbols {
    /// The scope with these names open, each standing for itself.
    pub fn new(scope: &Scope, names: &[Arc<str>]) -> Symbols {
        let mut symbols = Symbols {
            scope: scope.clone(),
            open: Vec::new(),
        };
        for name in names {
            symbols.bind(name, Expression::name(name));
        }
        symbols
    }

    pub fn bind(&mut self, name: &Arc<str>, formula: Expression) {
        let unknown = Term::Var(Variable::fresh(Sort::Number));
        self.scope.bind(name.clone(), Object::Term(unknown), false);
        self.open.push((name.clone(), formula));
    }

    /// What a name stands for, if it is open.
    pub fn formula(&self, name: &str) -> Option<&Expression> {
        let (_, formula) = self.open.iter().rfind(|(own, _)| **own == *name)?;
        Some(formula)
    }

    /// The value of an expression that depends on no open name, if it is a number.
    pub fn constant(&self, expr: &Expr) -> Option<Number> {
        self.scope.value(expr).ok()?.as_number().ok().cloned()
    }

    /// The ordinary scope at these values. A name whose formula needs more stays unknown.
    pub fn at(&self, values: &[(&str, Number)]) -> Scope {
        let mut scope = self.scope.clone();
        for (name, formula) in &self.open {
            let term = match formula.evaluate(values) {
                Ok(value) => Term::number(value),
                Err(_) => Term::Var(Variable::fresh(Sort::Number)),
            };
            scope.bind(name.clone(), Object::Term(term), false);
        }
        scope
    }

    /// The scope of a family's arguments, where each open name is a variable that a term may hold.
    /// What those stand for is added to `meanings`.
    pub fn with_variables(
        &self,
        mut scope: Scope,
        meanings: &mut Vec<(Variable, Expression)>,
    ) -> Scope {
        for (name, formula) in &self.open {
            // The name of an entry hides an open one.
            if scope.local(name).is_some_and(|local| local.is_entry) {
                continue;
            }
            let variable = Variable::fresh(Sort::Number);
            scope.bind(
                name.clone(),
                Object::Term(Term::Var(variable.clone())),
                false,
            );
            meanings.push((variable, formula.clone()));
        }
        scope
    }

    /// Whether an open name is written anywhere in this text.
    pub fn is_open_in(&self, span: Span) -> bool {
        let is_open = |word: &String| self.formula(word).is_some();
        self.scope.words_in(span).iter().any(is_open)
    }
}

impl Scope {
    /// The text of each token, in NFC.
    pub(super) fn words_in(&self, span: Span) -> Vec<String> {
        use unicode_normalization::UnicodeNormalization;
        let text = self.text(span);
        let tokens = crate::syntax::tokens(text).into_iter();
        tokens
            .map(|token| token.span.text_in(text).nfc().collect())
            .collect()
    }

    /// Whether one of these built-in words is written in this text.
    pub(super) fn has_word(&self, span: Span, wanted: &[&str]) -> bool {
        let is_wanted = |word: &String| wanted.contains(&word.to_lowercase().as_str());
        self.words_in(span).iter().any(is_wanted)
    }
}
