//! Explains a count: of a family, of the items that pass a test, or of divisors.

use std::sync::Arc;

use super::Worked;
use crate::counting::explanation::{self, Wording};
use crate::counting::family::Family;
use crate::counting::family::Tuples;
use crate::counting::measure::{Sort, Term, Test};
use crate::counting::value::{Value, card};
use crate::diagnostic::Span;
use crate::eval::definitions::Context;
use crate::eval::expression::bare;
use crate::eval::scope::{At, Object, Result, Scope};
use crate::eval::subject::{Subject, Vocabulary, entry_at};
use crate::syntax::tree::{Binding, Expr, ExprKind, Name};

impl Scope {
    pub(super) fn worked_count(&self, subject: &Subject, span: Span) -> Result<Worked> {
        let derivation =
            explanation::count(&self.counted(subject, span), &self.wording(subject)).at(span)?;
        Ok(Worked::counted(subject.reading().at(span)?, derivation))
    }

    /// `count(…)` and `size(…)`, in the forms that there is something to say about.
    pub(super) fn worked_size(&self, expr: &Expr) -> Result<Option<Worked>> {
        match &expr.kind {
            ExprKind::Binder(name, bindings, test) if name.text.eq_ignore_ascii_case("count") => {
                self.as_tuples(expr, self.passing(bindings, test))
            }
            ExprKind::Call(name, arguments) => {
                match (self.builtin(name).as_deref(), &arguments[..]) {
                    (Some("count" | "size"), [counted]) => self.size_of_object(counted, expr),
                    (Some("count"), [kind, items]) => {
                        self.as_tuples(expr, self.of_kind(kind, items))
                    }
                    _ => Ok(None),
                }
            }
            _ => Ok(None),
        }
    }

    /// The name in lower case, unless it is that of a function of the user's.
    pub(super) fn builtin(&self, name: &Name) -> Option<String> {
        (!self.context.names.functions.contains_key(&name.text)).then(|| name.text.to_lowercase())
    }

    pub(super) fn size_of_object(&self, counted: &Expr, whole: &Expr) -> Result<Option<Worked>> {
        match &bare(counted).kind {
            _ if self.is_family(counted) => self.worked(counted).map(Some),
            ExprKind::Filter(binding, test) => {
                self.as_tuples(whole, self.passing(std::slice::from_ref(binding), test))
            }
            ExprKind::Call(name, arguments)
                if self.builtin(name).as_deref() == Some("divisors") =>
            {
                let (count, Some(number)) = (self.value(whole)?, arguments.first()) else {
                    return Ok(None);
                };
                let small = self
                    .value(number)?
                    .to_i128()
                    .and_then(|number| u64::try_from(number).ok());
                let derivation = small.and_then(explanation::divisors);
                let checked = derivation.filter(|derivation| {
                    derivation.formula.value.as_ref() == count.as_number().ok()
                });
                Ok(checked.map(|derivation| {
                    Worked::counted(
                        format!("the divisors of {}", self.spelling(number)),
                        derivation,
                    )
                }))
            }
            _ => Ok(None),
        }
    }

    fn passing(&self, bindings: &[Binding], test: &Expr) -> Option<Subject> {
        // The user wrote no family, so warnings about one would only puzzle.
        let context = Context::new(self.context.names.clone(), self.context.excerpt.clone());
        let scope = Scope {
            context,
            ..self.nested()
        };
        let mut subject = scope.tuples(bindings).ok()?;
        scope
            .add_condition(&mut subject, test)
            .ok()
            .map(|()| subject)
    }

    fn of_kind(&self, kind: &Expr, items: &Expr) -> Option<Subject> {
        let (name, items): (Arc<str>, _) = ("the number".into(), self.collection(items).ok()?);
        let family = Tuples::new(
            vec![name.clone()],
            vec![Term::Const(Value::Collection(items))],
            None,
        );
        let mut subject = Subject::new(Vocabulary {
            entry_names: vec![name],
            ..Vocabulary::of("tuples", Family::from(family))
        });
        subject.require(Term::of(
            Test::In,
            [entry_at(0, Sort::Unknown), self.term(kind).ok()?],
        ));
        Some(subject)
    }

    /// A count that the evaluator makes by a loop, derived as that of the family that asks the same.
    fn as_tuples(&self, expr: &Expr, subject: Option<Subject>) -> Result<Option<Worked>> {
        let value = self.value(expr)?;
        let derivation = match (subject, value.as_number()) {
            (Some(subject), Ok(count)) if !has_copies(&subject) => {
                explanation::derive(&subject.query, &self.wording(&subject), count).at(expr.span)?
            }
            _ => None,
        };
        Ok(Some(match derivation {
            Some(derivation) => Worked::new(value, self.quoted(expr), derivation),
            None => self.as_written(expr, value),
        }))
    }

    pub(super) fn wording(&self, subject: &Subject) -> Wording {
        let Vocabulary {
            items,
            entry_names,
            boxes,
            ..
        } = &*subject.vocabulary;
        let named = self
            .context
            .names
            .values
            .iter()
            .filter_map(|(name, object)| match object {
                Object::Term(Term::Const(Value::Collection(items))) => {
                    Some((name.clone(), items.clone()))
                }
                _ => None,
            });
        let kinds = named
            .chain(items.iter().flat_map(|items| items.notes.kinds.clone()))
            .collect();
        let name_box = |name: Value| {
            if let Value::Text(_) = name {
                name.brief()
            } else {
                format!("box {}", name.brief())
            }
        };
        let boxes = boxes
            .iter()
            .flat_map(|boxes| boxes.items().take(1000))
            .map(name_box);
        let words = [self.context.excerpt.whole(), &*subject.source]
            .into_iter()
            .flat_map(|text| text.split(|letter: char| !letter.is_alphanumeric()));
        let bound = self
            .context
            .names
            .values
            .keys()
            .chain(self.context.names.functions.keys())
            .map(|name| &**name);
        Wording {
            noun: noun(&subject.vocabulary),
            entries: entry_names
                .iter()
                .map(ToString::to_string)
                .chain(boxes)
                .collect(),
            kinds,
            spellings: Vec::new(),
            taken: words.chain(bound).map(str::to_owned).collect(),
        }
    }
}

/// A loop meets each copy, but `tuples` takes them as one.
fn has_copies(subject: &Subject) -> bool {
    let sources = subject
        .vocabulary
        .family
        .downcast::<Tuples>()
        .into_iter()
        .flat_map(|tuples| &tuples.sources);
    sources
        .filter_map(Term::constant)
        .any(|source| source.to_collection().is_ok_and(|items| items.has_copies()))
}

/// What one entry is called.
fn noun(vocabulary: &Vocabulary) -> &'static str {
    let all = |test: fn(&Value) -> bool| {
        vocabulary
            .items
            .as_ref()
            .is_some_and(|items| items.items().take(100).all(|item| test(&item)))
    };
    match vocabulary.base {
        "numbers" => "digit",
        "dice" => "die",
        "coins" => "toss",
        "solutions" => "unknown",
        "compositions" | "partitions" => "part",
        "distribute" => "box",
        "groups" => "group",
        _ if vocabulary.board.is_some() => "square",
        _ if all(|item| card(item).is_some()) => "card",
        "choose" | "subsets" => "item",
        _ if all(
            |item| matches!(item, Value::Text(text) if text.chars().count() == 1 && text.chars().all(char::is_alphabetic)),
        ) =>
        {
            "letter"
        }
        _ if all(|item| matches!(item.to_i128(), Some(0..=9)))
            && vocabulary.has_item(&Value::number(0)) =>
        {
            "digit"
        }
        "perm" => "item",
        _ => "entry",
    }
}
