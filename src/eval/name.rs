//! What a bare name means: the user's names first, then the family's own, then the built-ins.

use std::sync::Arc;

use super::scope::{At, Frame, Object, Result, Scope, Stop, latest, refuse};
use crate::builtins::{self, Category};
use crate::counting::measure::{Op, Term};
use crate::counting::value::{Collection, Kind, Value, deck, read_square};
use crate::diagnostic::{Problem, Span, nearest};
use crate::syntax::tree::{Expr, ExprKind};

impl Scope {
    pub fn name(&self, name: &Arc<str>, span: Span) -> Result<Object> {
        self.skip_if_unknown(name)?;
        if let Some(object) = self.users_name(name)? {
            self.warn_if_hiding(name, span);
            return match object {
                Object::Term(term) => self.with_squares(term, None, span).map(Object::Term),
                family => Ok(family),
            };
        }
        match self.familys_name(name, span)? {
            Some(term) => Ok(Object::Term(term)),
            None => self.builtin_name(name, span).map(Object::Term),
        }
    }

    fn users_name(&self, name: &str) -> Result<Option<Object>> {
        let Some(local) = self.local(name) else {
            return Ok(self.context.names.values.get(name).cloned());
        };
        match &local.object {
            Object::Term(term) if term.constant().is_none() && local.level < self.level => {
                Err(Stop::NeedsMember(local.level))
            }
            object => Ok(Some(object.clone())),
        }
    }

    fn warn_if_hiding(&self, name: &Arc<str>, span: Span) {
        let Some(vocabulary) = self.vocabulary() else {
            return;
        };
        let item = Value::Text(name.clone());
        let is_box = vocabulary
            .boxes
            .as_ref()
            .is_some_and(|boxes| boxes.contains(&item));
        let is_itself = matches!(self.users_name(name), Ok(Some(Object::Term(Term::Const(value)))) if value == item);
        if (vocabulary.has_item(&item) || is_box) && !is_itself {
            let warning = Problem::warning(
                span,
                format!("`{name}` is your own name here, and hides the family's item `{name}`"),
            );
            let help = format!("write \"{name}\" for the item, or choose another name");
            self.warn(
                warning
                    .with_help(help)
                    .with_fix(span, format!("\"{name}\"")),
            );
        }
    }

    /// An item, a box, a kind or a square of an enclosing family.
    fn familys_name(&self, name: &Arc<str>, span: Span) -> Result<Option<Term>> {
        let item = Value::Text(name.clone());
        let kind_in = |items: &Collection| {
            items
                .notes
                .kinds
                .iter()
                .find(|(kind, _)| kind == name)
                .map(|(_, kind)| Value::Collection(kind.clone()))
        };
        let among = |items: &Option<Arc<Collection>>| {
            items.as_ref().and_then(|items| {
                items
                    .contains(&item)
                    .then(|| item.clone())
                    .or_else(|| kind_in(items))
            })
        };
        for frame in self.each_frame() {
            let vocabulary = &frame.vocabulary;
            let own = among(&vocabulary.items);
            match vocabulary
                .boxes
                .as_ref()
                .and_then(|boxes| boxes.letter_of(&item))
            {
                Some(_) if self.mood.names_boxes && !self.mood.prefers_items => {
                    return Ok(Some(Term::Const(item)));
                }
                Some(at) if own.is_none() || !self.mood.prefers_items => {
                    return self
                        .apply(
                            Op::Index,
                            [self.entries_of(frame)?, Term::number(at + 1)],
                            span,
                        )
                        .map(Some);
                }
                _ if own.is_some() => return Ok(own.map(Term::Const)),
                _ => {}
            }
            if let Some((board, square)) = vocabulary.board.as_ref().zip(read_square(name)) {
                board.check(square).at(span)?;
                return Ok(Some(Term::Const(board.square_value(square))));
            }
        }
        Ok(among(&self.items_at_hand).map(Term::Const))
    }

    /// Whether a bare name stands here for the size of a box.
    pub fn is_size(&self, name: &Arc<str>) -> bool {
        let item = Value::Text(name.clone());
        let says = |Frame { vocabulary, .. }: &Frame| {
            let is_box = vocabulary
                .boxes
                .as_ref()
                .is_some_and(|boxes| boxes.contains(&item));
            (is_box || vocabulary.has_item(&item)).then_some(is_box)
        };
        !self.mood.names_boxes && self.each_frame().find_map(says).unwrap_or(false)
    }

    fn builtin_name(&self, name: &str, span: Span) -> Result<Term> {
        let word = name.to_lowercase();
        match (word.as_str(), Kind::named(&word)) {
            ("deck", _) => Ok(Term::Const(deck().into())),
            ("ans", _) => {
                self.skip_if(|| self.context.names.ans.is_none())?;
                self.context
                    .names
                    .ans
                    .clone()
                    .map(Term::Const)
                    .ok_or_else(|| {
                        Problem::error(
                            span,
                            "there is no `ans` yet, since no value has been printed",
                        )
                        .into()
                    })
            }
            (_, Some(kind)) => Ok(Term::Const(Value::Kind(kind))),
            _ => self
                .measure(&word, None, span)?
                .map_or_else(|| refuse(self.unknown_name(name, span)), Ok),
        }
    }

    /// `it`, for the family of this frame.
    pub fn entries_of(&self, frame: &Frame) -> Result<Term> {
        match &frame.member {
            Some(member) => Ok(Term::Const(member.entries.clone())),
            None if frame.level < self.level => Err(Stop::NeedsMember(frame.level)),
            None => Ok(Term::Entries(frame.vocabulary.entry.clone())),
        }
    }

    pub fn is_item(&self, name: &str) -> bool {
        self.vocabulary()
            .is_some_and(|vocabulary| vocabulary.has_item(&Value::Text(name.into())))
    }

    /// Whether `expr` is an item written as a bare name, which does not stand for its characters as a string does.
    pub fn is_bare_item(&self, expr: &Expr, term: &Term) -> bool {
        matches!((&expr.kind, term), (ExprKind::Name(name) | ExprKind::Card(name), Term::Const(Value::Text(text))) if name == text && !self.is_bound(name))
    }

    /// `true` or `false`, where the family has an item of that name.
    pub fn truth_as_item(&self, expr: &Expr) -> Option<Term> {
        let text = self.text(expr.span);
        (matches!(expr.kind, ExprKind::Bool(_)) && self.is_item(text))
            .then(|| Term::Const(Value::Text(text.into())))
    }

    /// The names of the items and boxes at hand, as far as it is worth looking for a near one.
    pub fn item_names(&self) -> Vec<Arc<str>> {
        let frames = self
            .each_frame()
            .flat_map(|frame| [&frame.vocabulary.items, &frame.vocabulary.boxes]);
        let collections = frames.chain([&self.items_at_hand]).flatten();
        let names = collections.flat_map(|items| {
            let texts = items.runs().iter().filter_map(|run| {
                if let Value::Text(text) = &run.first {
                    Some(text.clone())
                } else {
                    None
                }
            });
            texts.chain(items.notes.kinds.iter().map(|(name, _)| name.clone()))
        });
        names.take(10_000).collect()
    }

    /// What a beginner most likely means by a name that a condition does not have.
    fn meant_in_condition(&self, name: &str) -> Option<String> {
        let vocabulary = self.vocabulary()?;
        let is_spelt = name
            .chars()
            .all(|letter| vocabulary.has_item(&Value::character(letter)));
        let is_suit = matches!(name, "C" | "D" | "H" | "S") && self.is_item(&format!("A{name}"));
        match name {
            "length" | "len" | "count" => Some("size".to_owned()),
            "number" if self.is_among_numbers() => Some("value".to_owned()),
            "digits" if self.is_among_numbers() => Some("it".to_owned()),
            _ => (is_spelt || is_suit).then(|| format!("\"{name}\"")),
        }
    }

    fn unknown_name(&self, name: &str, span: Span) -> Problem {
        if let Some(function) = self.context.names.functions.get(name) {
            return Problem::error(
                span,
                format!("`{name}` is a function, so it needs arguments"),
            )
            .with_help(format!("write `{}`", function.signature()));
        }
        if let Some(meant) = self.meant_in_condition(name) {
            return Problem::error(
                span,
                format!("`{name}` has no meaning by itself in this condition"),
            )
            .did_you_mean(&meant);
        }
        let is_letter = name.chars().count() == 1;
        if let Some(builtin) = builtins::find(name).filter(|_| !is_letter) {
            let problem = Problem::error(
                span,
                format!(
                    "`{name}` is {}, and cannot stand by itself here",
                    with_article(builtin.category.label())
                ),
            );
            return problem.with_help(format!(
                "it is written `{}`, as in `{}`",
                builtin.signature, builtin.example
            ));
        }
        let items = self.item_names();
        let own = self.each_local().map(|local| &*local.name).chain(
            latest(&self.context.names.values)
                .chain(&items)
                .map(|name| &**name),
        );
        let is_offered = |category| {
            matches!(category, Category::Kind | Category::Constant)
                || category == Category::Measure && self.frame.is_some()
        };
        let offered = builtins::all().filter(|builtin| {
            is_offered(builtin.category)
                || self.frame.is_none()
                    && matches!(builtin.category, Category::Family | Category::Verb)
        });
        let problem = Problem::error(span, format!("unknown name `{name}`"));
        match nearest(name, own.chain(offered.map(|builtin| builtin.name))) {
            Some(near) => problem.did_you_mean(near),
            None => {
                match self.vocabulary().and_then(|vocabulary| vocabulary.items.as_ref()).filter(|_| !items.is_empty()) {
                    Some(items) => problem.with_help(format!(
                        "the family's items are {}; for a name of your own, start with `let {name} = …`",
                        items.brief()
                    )),
                    None if name.len() > 2 && name.chars().all(char::is_uppercase) => problem
                        .with_help(format!("for its letters write `\"{name}\"`, or give it a value with `let {name} = …`")),
                    None if self.frame.is_some() => problem.with_help(format!(
                        "to name each entry write `all({name} in it: …)`; for a name of your own, start with `let {name} = …`"
                    )),
                    None => problem.with_help(format!(
                        "give it a value first, as in `let {name} = 5`, or try several with `for {name} in 1..8`"
                    )),
                }
            }
        }
    }
}

fn with_article(noun: &str) -> String {
    format!(
        "{} {noun}",
        if noun.starts_with(['a', 'e', 'i', 'o', 'u']) {
            "an"
        } else {
            "a"
        }
    )
}
