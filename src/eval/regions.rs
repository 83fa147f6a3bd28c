//! The sizes of the parts of a Venn diagram, each of which is a sum of some of its regions.

use std::sync::Arc;

use super::measure::Quantifier;
use super::object::Object;
use super::scope::{Frame, Scope};
use super::stop::Result;
use super::subject::Vocabulary;
use crate::counting::family::{Family, is_region_in};
use crate::counting::measure::{Op, Term, Test};
use crate::counting::value::Value;
use crate::diagnostic::Span;
use crate::syntax::tree::Expr;

impl Vocabulary {
    /// The sets of a Venn diagram. Any other family has none.
    pub fn sets(&self) -> &[Arc<str>] {
        match &self.family {
            Family::Solutions(solutions) => &solutions.sets,
            _ => &[],
        }
    }
}

impl Scope {
    /// `count(tea and not coffee)`, or the same with `has`, `any` or `all`.
    pub fn count_in_regions(
        &self,
        frame: &Frame,
        quantifier: Quantifier,
        test: &Expr,
        span: Span,
    ) -> Result<Term> {
        let sets = frame.vocabulary.sets();
        let holds_in = |region: usize| {
            let mut scope = self.clone();
            for (set, name) in sets.iter().enumerate() {
                let is_inside = Term::Const(Value::Bool(is_region_in(region, set)));
                if !self.is_bound(name) {
                    scope.bind(name.clone(), Object::Term(is_inside), false);
                }
            }
            scope.test(test)
        };
        let zero = Term::number(0);
        match quantifier {
            Quantifier::Count => self.size_of_regions(frame, holds_in, span),
            Quantifier::Has | Quantifier::Any => {
                let size = self.size_of_regions(frame, holds_in, span)?;
                self.apply(Test::Less, [zero, size], span)
            }
            Quantifier::All => {
                let fails_in = |region| self.apply(Op::Not, [holds_in(region)?], span);
                let size = self.size_of_regions(frame, fails_in, span)?;
                self.apply(Test::Equal, [size, zero], span)
            }
        }
    }

    /// The size of the set that has this name, if one does.
    pub fn size_of_set(&self, frame: &Frame, name: &str, span: Span) -> Result<Option<Term>> {
        let mut sets = frame.vocabulary.sets().iter();
        let Some(set) = sets.position(|set| **set == *name) else {
            return Ok(None);
        };
        let is_inside = |region| Ok(Term::Const(Value::Bool(is_region_in(region, set))));
        self.size_of_regions(frame, is_inside, span).map(Some)
    }

    /// The total size of the regions that pass a test.
    fn size_of_regions(
        &self,
        frame: &Frame,
        passes: impl Fn(usize) -> Result<Term>,
        span: Span,
    ) -> Result<Term> {
        let entries = self.entries_of(frame)?;
        let mut sizes = Vec::new();
        for region in 0..1_usize << frame.vocabulary.sets().len() {
            let size = self.apply(Op::Index, [entries.clone(), Term::number(region + 1)], span)?;
            match passes(region)? {
                Term::Const(Value::Bool(true)) => sizes.push(size),
                Term::Const(Value::Bool(false)) => {}
                test => sizes.push(self.apply(Op::If, [test, size, Term::number(0)], span)?),
            }
        }
        self.apply(Op::Add, sizes, span)
    }
}
