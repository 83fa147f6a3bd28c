//! The bases that draw from a collection: `perm`, `choose`, `words`, `numbers`, `tuples` and their relatives.

use std::sync::Arc;

use crate::counting::family::Family;
use crate::counting::family::{Arrangements, Numbers, Selections, Tuples, Words};
use crate::counting::measure::{Measure, Sort, Term, Test};
use crate::counting::number::{self, Number};
use crate::counting::tree::Pool;
use crate::counting::value::{Builder, Collection, Run, Value};
use crate::diagnostic::{Problem, Span};
use crate::eval::expression::{Want, bare};
use crate::eval::scope::{At, Result, Scope, refuse};
use crate::eval::setting::Setting;
use crate::eval::subject::{Subject, Vocabulary, entry_at};
use crate::syntax::tree::{Binding, Expr, ExprKind, Likeness, Pattern, Symmetry};

impl Scope {
    /// The items, with a size or a range of sizes.
    fn pool(&self, size: &Expr, items: Arc<Collection>) -> Result<Pool> {
        let sizes = match self.value(size)? {
            Value::Collection(range) => match (range.runs(), range.bounds()) {
                ([], _) => (1, 0),
                ([_], Some((least, most))) => (
                    self.size_of(&Value::Number(least), size.span)?,
                    self.size_of(&Value::Number(most), size.span)?,
                ),
                _ => {
                    return refuse(Problem::error(
                        size.span,
                        "expected a size, or a range of sizes such as `1..4`",
                    ));
                }
            },
            single => self.size_of(&single, size.span).map(|size| (size, size))?,
        };
        Ok(Pool {
            items,
            sizes: sizes.0..=sizes.1,
        })
    }

    pub(super) fn perm(&self, size: Option<&Expr>, expr: &Expr) -> Result<Subject> {
        let items = self.collection(expr)?;
        let pool = match size {
            Some(size) => self.pool(size, items)?,
            None => {
                let size = Value::Number(items.size());
                if size.to_i128().is_none() {
                    number::factorial(&items.different()).at(expr.span)?;
                }
                self.size_of(&size, expr.span).map(|size| Pool {
                    items,
                    sizes: size..=size,
                })?
            }
        };
        Ok(Subject::new(Vocabulary::of(
            "perm",
            Family::from(Arrangements::new(pool)),
        )))
    }

    pub(super) fn choose(
        &self,
        size: Option<&Expr>,
        expr: &Expr,
        with_repeats: bool,
    ) -> Result<Subject> {
        let items = self.collection(expr)?;
        let caveat = (items.notes.ambiguous && items.has_copies() && size.is_some() && !with_repeats).then(|| {
            let help = "write `identical` after each number to say so, or `distinct` if they are people or other things that can be told apart";
            let message = format!("the copies in `{}` are taken to be identical", self.text(expr.span));
            let fixes = ["identical", "distinct"].into_iter().filter_map(|word| self.with_likeness(expr, word));
            fixes.fold(Problem::warning(expr.span, message).with_help(help), |caveat, text| caveat.with_fix(expr.span, text))
        });
        let pool = match size {
            Some(size) => self.pool(size, items)?,
            None => Pool {
                sizes: 0..=self.size_of(&Value::Number(items.size()), expr.span)?,
                items,
            },
        };
        let base = if size.is_some() { "choose" } else { "subsets" };
        Ok(Subject {
            caveat,
            ..Subject::new(Vocabulary::of(
                base,
                Family::from(Selections::new(pool, with_repeats)),
            ))
        })
    }

    /// Braces, with the word after each number of copies that has none.
    fn with_likeness(&self, braces: &Expr, word: &str) -> Option<String> {
        let ExprKind::Braces(elements) = &braces.kind else {
            return None;
        };
        let mut text = self.text(braces.span).to_owned();
        for (copies, likeness) in elements
            .iter()
            .rev()
            .filter_map(|element| element.copies.as_ref())
        {
            let end = copies.span.end - braces.span.start;
            if *likeness == Likeness::Unsaid && text.is_char_boundary(end) {
                text.insert_str(end, &format!(" {word}"));
            }
        }
        Some(text)
    }

    /// `up_to` is the symmetry that the family's name implies, for advice.
    pub(super) fn words(
        &self,
        base: &'static str,
        size: &Expr,
        expr: &Expr,
        up_to: &str,
    ) -> Result<Subject> {
        let pool = self.pool(size, self.collection(expr)?)?;
        let caveat = pool.items.notes.counted.then(|| {
            let help = format!(
                "to use each item no more often than it has copies, write `perm {} of {}{up_to}`",
                self.text(size.span),
                self.text(expr.span)
            );
            let items = self.text(expr.span);
            let message =
                format!("each item may be used any number of times here, so the copies in `{items}` set no limit");
            Problem::warning(expr.span, message).with_help(help)
        });
        Ok(Subject {
            caveat,
            ..Subject::new(Vocabulary::of(base, Family::from(Words(pool))))
        })
    }

    pub(super) fn coins(&self, coins: &Expr) -> Result<Subject> {
        Ok(Subject::new(Vocabulary::of(
            "coins",
            Family::from(Words(
                self.pool(coins, Arc::new(Collection::of_string("HT")))?,
            )),
        )))
    }

    pub(super) fn functions(&self, from: &Expr, to: &Expr) -> Result<Subject> {
        let size = self.size_of(&Value::Number(self.collection(from)?.size()), from.span)?;
        Ok(Subject::new(Vocabulary::of(
            "functions",
            Family::from(Words(Pool {
                items: self.collection(to)?,
                sizes: size..=size,
            })),
        )))
    }

    pub(super) fn necklaces(
        &self,
        size: Option<&Expr>,
        items: &Expr,
        flips: bool,
        span: Span,
    ) -> Result<Subject> {
        let up_to = if flips {
            " up to rotation and reflection"
        } else {
            " up to rotation"
        };
        let mut subject = size.map_or_else(
            || self.perm(None, items),
            |size| self.words("words", size, items, up_to),
        )?;
        self.add_symmetry(
            &mut subject,
            if flips {
                &Symmetry::RotationAndReflection
            } else {
                &Symmetry::Rotation
            },
            span,
        )?;
        Ok(subject)
    }

    pub(super) fn numbers(&self, range: &Expr) -> Result<Subject> {
        let items = self.collection(range)?;
        let (first, last) = match items.bounds() {
            _ if items.is_empty() => (Number::ONE, Number::ZERO),
            Some((first, last)) => (first.ceil(), last.floor()),
            None => {
                return refuse(Problem::error(
                    range.span,
                    "`numbers` takes a range of whole numbers, such as `100..999`",
                ));
            }
        };
        let [first, beyond] =
            [first, &last + &Number::ONE].map(|end| end.to_natural().unwrap_or_default());
        let mut subject = Subject::new(Vocabulary::of(
            "numbers",
            Family::from(Numbers::new(first, beyond)),
        ));
        if items.runs().len() > 1 {
            subject
                .clauses
                .push(format!("only those in {}", items.brief()));
            subject.require(Term::of(
                Test::In,
                [
                    Term::of(Measure::Value, [Term::Entries(Sort::Number)]),
                    Term::Const(Value::Collection(items)),
                ],
            ));
        }
        Ok(subject)
    }

    pub fn tuples(&self, bindings: &[Binding]) -> Result<Subject> {
        let (mut scope, mut names, mut sorts, mut sources) =
            (self.clone(), Vec::new(), Vec::new(), Vec::new());
        let mut order = None;
        for (at, Binding { pattern, source }) in bindings.iter().enumerate() {
            let name = match pattern {
                Pattern::Name(name) if names.contains(&name.text) => {
                    return refuse(Problem::error(
                        name.span,
                        format!("`{}` is named twice", name.text),
                    ));
                }
                Pattern::Name(name) => name.text.clone(),
                Pattern::Parts(_, span) => {
                    return refuse(Problem::error(
                        *span,
                        "`tuples` takes one name for each item, as in `tuples p in S where p[1] < p[2]`",
                    ));
                }
            };
            if let Some(filtered) = scope.filtered(source).filter(|_| at > 0) {
                order = extended(order, &filtered);
            }
            if order.is_some() {
                scope.setting = Setting::of(order.clone(), self.board_at_hand().cloned());
            }
            let mut items = scope.term_as(source, Want::Members)?;
            if items.constant().is_some() {
                let collection = self
                    .settle(items, source.span)?
                    .to_collection()
                    .at(source.span)?;
                if collection.has_copies() {
                    let warning = Problem::warning(
                        source.span,
                        "this collection has copies, which `tuples` takes as one item",
                    );
                    self.warn(warning.with_help(
                        "write `distinct` after their number if they can be told apart",
                    ));
                }
                order = extended(order, &collection);
                items = Term::Const(Value::Collection(collection));
            }
            let sort = if items.sort() == Sort::Number {
                Sort::Number
            } else {
                items.sort().inner()
            };
            scope.bind_pattern(pattern, entry_at(at, sort.clone()), true)?;
            names.push(name);
            sorts.push(sort);
            sources.push(items);
        }
        let order = order.filter(|_| sources.iter().any(|source| source.constant().is_none()));
        let mut vocabulary = Vocabulary::of(
            "tuples",
            Family::from(Tuples::new(names.clone(), sources, order.clone())),
        );
        if order.is_some() {
            vocabulary.order = extended(order, &vocabulary.order.unwrap_or_default());
        }
        Ok(Subject::new(Vocabulary {
            entry: Sort::common(sorts.clone()),
            entry_names: names,
            entry_sorts: sorts,
            ..vocabulary
        }))
    }

    /// The fixed collection that a filter or a difference takes its items from.
    fn filtered(&self, source: &Expr) -> Option<Arc<Collection>> {
        let whole = match &bare(source).kind {
            ExprKind::Filter(binding, _) => &binding.source,
            ExprKind::Sum(first, _) => &**first,
            _ => return None,
        };
        self.filtered(whole).or_else(|| self.collection(whole).ok())
    }
}

/// An item order, and after it the other items of a collection. Numbers need none.
fn extended(order: Option<Arc<Collection>>, items: &Collection) -> Option<Arc<Collection>> {
    let is_placed = |run: &Run| {
        order
            .as_ref()
            .is_some_and(|order| order.contains(&run.first))
    };
    if items.has_only_numbers() && order.is_none()
        || items
            .runs()
            .iter()
            .all(|run| run.length == Number::ONE && is_placed(run))
    {
        return order;
    }
    let mut builder = Builder::default();
    order
        .iter()
        .map(|order| &**order)
        .chain([items])
        .for_each(|items| builder.splice(items));
    Some(Arc::new(builder.finish().without_copies()))
}
