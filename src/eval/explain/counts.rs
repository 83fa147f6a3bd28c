//! Explains a count: of a family, of the items that pass a test, or of divisors.

use std::sync::Arc;

use super::worked::{Worked, comes_to, count_of};
use crate::builtins::FamilyWord;
use crate::counting::explanation;
use crate::counting::family::{Family, Source, Tuples};
use crate::counting::measure::{Function, Reduce, Sort, Term, Test};
use crate::counting::value::Value;
use crate::diagnostic::Span;
use crate::eval::definitions::Context;
use crate::eval::measure::{Form, Quantifier, binder_named, form_of};
use crate::eval::scope::Scope;
use crate::eval::stop::{At, Result};
use crate::eval::subject::{Subject, Vocabulary, entry_at};
use crate::eval::written::bare;
use crate::syntax::tree::{Binding, Expr, ExprKind, Name};

impl Scope {
    /// The count of a family.
    pub(super) fn worked_count(&self, subject: &Subject, span: Span) -> Result<Worked> {
        let query = self.counted(subject, span);
        let wording = self.wording(subject);
        let mut derivation = explanation::count(&query, &wording).at(span)?;
        derivation.rivals = explanation::rivals(&query, &wording, &derivation).at(span)?;
        let count = Value::Number(count_of(&derivation).at(span)?);
        Ok(Worked::new(count, subject.reading().at(span)?, derivation))
    }

    /// `count(…)` and `size(…)`, in the forms that there is something to say about.
    pub(super) fn worked_size(&self, expr: &Expr) -> Result<Option<Worked>> {
        let subject = match &expr.kind {
            ExprKind::Binder(name, bindings, test)
                if binder_named(&name.text) == Some(Reduce::Count) =>
            {
                self.tuples_passing(bindings, test)
            }
            ExprKind::Call(name, arguments) => {
                let form = self.builtin_word(name).and_then(|word| form_of(&word));
                match (form, &arguments[..]) {
                    (Some(Form::Size | Form::Counting(Quantifier::Count)), [counted]) => {
                        return self.worked_size_of(counted, expr);
                    }
                    (Some(Form::Counting(Quantifier::Count)), [kind, items]) => {
                        self.items_of_kind(kind, items)
                    }
                    _ => return Ok(None),
                }
            }
            _ => return Ok(None),
        };
        self.worked_as_family(expr, subject).map(Some)
    }

    /// The size of a family, of a filter or of `divisors(n)`. `whole` is what asks for the size.
    pub(super) fn worked_size_of(&self, counted: &Expr, whole: &Expr) -> Result<Option<Worked>> {
        if self.is_family(counted) {
            return self.worked(counted).map(Some);
        }
        match &bare(counted).kind {
            ExprKind::Filter(binding, test) => {
                let subject = self.tuples_passing(std::slice::from_ref(binding), test);
                self.worked_as_family(whole, subject).map(Some)
            }
            ExprKind::Call(name, arguments)
                if self.builtin_function(name, arguments) == Some(Function::Divisors)
                    && let [number] = &arguments[..] =>
            {
                self.worked_divisors(number, whole)
            }
            _ => Ok(None),
        }
    }

    /// The name in lower case, unless it is that of a function of the user's.
    fn builtin_word(&self, name: &Name) -> Option<String> {
        match self.defined_function(&name.text) {
            Some(_) => None,
            None => Some(name.text.to_lowercase()),
        }
    }

    /// The built-in function that a call is of, if it has the right number of arguments.
    pub(super) fn builtin_function(&self, name: &Name, arguments: &[Expr]) -> Option<Function> {
        let (function, arity) = Function::named(&self.builtin_word(name)?)?;
        arity.contains(&arguments.len()).then_some(function)
    }

    /// How many divisors a number has, from its prime factors. `whole` is what asks for that.
    fn worked_divisors(&self, number: &Expr, whole: &Expr) -> Result<Option<Worked>> {
        let count = self.value(whole)?;
        let small = self.value(number)?.to_i128();
        let small = small.and_then(|number| u64::try_from(number).ok());
        match small.and_then(explanation::divisors) {
            Some(derivation) if comes_to(&derivation.formula, &count) => {
                let reading = format!("the divisors of {}", self.spelling(number));
                Ok(Some(Worked::new(count, reading, derivation)))
            }
            _ => Ok(None),
        }
    }

    /// The family `tuples BINDINGS where TEST`, if there is one.
    fn tuples_passing(&self, bindings: &[Binding], test: &Expr) -> Option<Subject> {
        // The user wrote no family, so warnings about one would only puzzle. They gather in a
        // context of their own, which is dropped.
        let mut scope = self.nested();
        scope.context = Context::new(self.context.names.clone(), self.context.excerpt.clone());
        let mut subject = scope.tuples(bindings).ok()?;
        scope.add_condition(&mut subject, test).ok()?;
        Some(subject)
    }

    /// The family `tuples x in ITEMS where x in KIND`, if there is one.
    fn items_of_kind(&self, kind: &Expr, items: &Expr) -> Option<Subject> {
        let name: Arc<str> = "the number".into();
        let items = Term::Const(Value::Collection(self.collection(items).ok()?));
        let family = Tuples::new(vec![Source::of(name.clone(), items)]);
        let mut subject = Subject::new(Vocabulary {
            entry_names: vec![name],
            ..Vocabulary::new(FamilyWord::Tuples, Family::from(family))
        });
        let sides = [entry_at(0, Sort::Unknown), self.term(kind).ok()?];
        subject.require(Term::of(Test::In, sides));
        Some(subject)
    }

    /// A count that the evaluator makes by a loop, derived as that of a family that asks the same.
    fn worked_as_family(&self, expr: &Expr, subject: Option<Subject>) -> Result<Worked> {
        let value = self.value(expr)?;
        if let (Some(subject), Value::Number(count)) = (&subject, &value)
            && !has_copies(subject)
            && let Some(derivation) =
                explanation::derive(&subject.query, &self.wording(subject), count).at(expr.span)?
        {
            return Ok(Worked::new(
                value,
                subject.reading().at(expr.span)?,
                derivation,
            ));
        }
        Ok(self.as_written(expr, value))
    }
}

/// Whether a source of these tuples has copies. A loop meets each, but `tuples` takes them as one.
fn has_copies(subject: &Subject) -> bool {
    let Family::Tuples(tuples) = &subject.vocabulary.family else {
        return false;
    };
    let mut sources = tuples
        .sources
        .iter()
        .filter_map(|source| source.items.constant());
    sources.any(|source| source.to_collection().is_ok_and(|items| items.has_copies()))
}
