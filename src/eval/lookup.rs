//! What a bare name means: the user's names first, then the family's own, then the built-ins.

use std::sync::Arc;

use super::object::Object;
use super::scope::{Frame, Scope};
use super::stop::{At, Result, Stop, refuse};
use super::subject::Vocabulary;
use super::written::{Side, bare, is_word};
use crate::builtins::FamilyWord;
use crate::counting::family::Family;
use crate::counting::measure::{Op, Term};
use crate::counting::value::{Collection, Kind, Text, Value, deck, read_square};
use crate::diagnostic::{Problem, Span};
use crate::syntax::tree::{Expr, ExprKind};

/// No more names of items than this are offered for a slip, or for completion.
const MOST_ITEM_NAMES: usize = 10_000;

impl Scope {
    /// What a bare name stands for here.
    pub fn name(&self, name: &Arc<str>, span: Span) -> Result<Object> {
        self.skip_if_unknown(name)?;
        if let Some(object) = self.users_name(name)? {
            self.warn_if_hiding(name, &object, span);
            return match object {
                Object::Term(Term::Const(which)) if self.is_name_for_box(name) => {
                    let term = self.box_by_value(&which, span)?;
                    Ok(Object::Term(term))
                }
                Object::Term(term) => self.with_squares(term, None, span).map(Object::Term),
                family => Ok(family),
            };
        }
        match self.familys_name(name, span)? {
            Some(term) => Ok(Object::Term(term)),
            None => self.builtin_name(name, span).map(Object::Term),
        }
    }

    fn is_name_for_box(&self, name: &str) -> bool {
        self.local(name).is_some_and(|local| local.is_box)
    }

    /// What a box would stand for here if it were written by its own name.
    fn box_by_value(&self, which: &Value, span: Span) -> Result<Term> {
        for frame in self.each_frame() {
            if let Some(term) = self.box_or_size(frame, which, span)? {
                return Ok(term);
            }
        }
        Ok(Term::Const(which.clone()))
    }

    /// What the user has bound to the name. A local that depends on the member of an outer family
    /// cannot be used until that member is known.
    fn users_name(&self, name: &str) -> Result<Option<Object>> {
        let Some(local) = self.local(name) else {
            return Ok(self.context.names.values.get(name).cloned());
        };
        if local.level < self.level && local.object.open_term().is_some() {
            return Err(Stop::NeedsMember(local.level));
        }
        Ok(Some(local.object.clone()))
    }

    /// An item, a box, a kind or a square of an enclosing family, or else an item at hand.
    fn familys_name(&self, name: &Arc<str>, span: Span) -> Result<Option<Term>> {
        for frame in self.each_frame() {
            if let Some(term) = self.name_in_frame(frame, name, span)? {
                return Ok(Some(term));
            }
        }
        Ok(item_or_kind(self.items_at_hand.as_deref(), name))
    }

    /// What one family makes of the name.
    fn name_in_frame(&self, frame: &Frame, name: &Arc<str>, span: Span) -> Result<Option<Term>> {
        let vocabulary = &frame.vocabulary;
        if let Some(term) = self.box_or_size(frame, &Value::text(name), span)? {
            return Ok(Some(term));
        }
        let item = item_or_kind(vocabulary.items.as_deref(), name);
        if item.is_some() {
            return Ok(item);
        }
        if let Some(size) = self.size_of_set(frame, name, span)? {
            return Ok(Some(size));
        }
        if let Family::Tilings(tilings) = &vocabulary.family
            && let Some(tiles) = tilings.entries_coloured(name).at(span)?
        {
            return Ok(Some(Term::Const(tiles.into())));
        }
        let vertices = vocabulary.graph.as_ref().map(|graph| &*graph.vertices);
        if let Some(vertex) = item_or_kind(vertices, name) {
            return Ok(Some(vertex));
        }
        let (Some(board), Some(square)) = (&vocabulary.board, read_square(name)) else {
            return Ok(None);
        };
        board.check(square).at(span)?;
        Ok(Some(Term::Const(board.square_value(square))))
    }

    /// A constant, a kind, or a measure without arguments.
    fn builtin_name(&self, name: &str, span: Span) -> Result<Term> {
        let word = name.to_lowercase();
        match word.as_str() {
            "deck" => return Ok(Term::Const(deck().into())),
            "petersen" => return self.petersen(span),
            "ans" => return self.last_answer(span),
            _ => {}
        }
        if let Some(kind) = Kind::named(&word) {
            return Ok(Term::Const(Value::Kind(kind)));
        }
        match self.measure(&word, None, span)? {
            Some(term) => Ok(term),
            None => match self.argument_named(name) {
                Some(argument) => Ok(argument),
                None => refuse(self.unknown_name(name, span)),
            },
        }
    }

    /// An item in the domain of an enclosing family. Outside `it[…]` it hides no built-in word.
    fn argument_named(&self, name: &str) -> Option<Term> {
        let name = Arc::from(name);
        self.each_frame()
            .find_map(|frame| item_or_kind(frame.vocabulary.domain.as_deref(), &name))
    }

    /// `ans`
    fn last_answer(&self, span: Span) -> Result<Term> {
        if let Some(value) = &self.context.names.ans {
            return Ok(Term::Const(value.clone()));
        }
        self.skip_in_dry_run()?;
        let message = "there is no `ans` yet, since no value has been printed";
        refuse(Problem::error(span, message))
    }

    /// `it`, for the family of this frame.
    pub fn entries_of(&self, frame: &Frame) -> Result<Term> {
        match &frame.member {
            Some(member) => Ok(Term::Const(member.entries.clone())),
            None if frame.level < self.level => Err(Stop::NeedsMember(frame.level)),
            None => Ok(Term::Entries(frame.vocabulary.entry.clone())),
        }
    }

    /// Whether this is a condition on a family that is written with this word.
    pub fn is_condition_on(&self, word: FamilyWord) -> bool {
        self.vocabulary()
            .is_some_and(|vocabulary| vocabulary.word == word)
    }

    /// Whether this is a condition on `numbers`, whose entries are digits.
    pub fn is_among_numbers(&self) -> bool {
        self.is_condition_on(FamilyWord::Numbers)
    }

    /// Whether the innermost family has this value among its items.
    pub fn family_has(&self, item: &Value) -> bool {
        self.vocabulary()
            .is_some_and(|vocabulary| vocabulary.has_item(item))
    }

    /// Whether the innermost family has an item of this name.
    pub fn is_item(&self, name: &str) -> bool {
        self.is_in_condition() && self.family_has(&Value::Text(name.into()))
    }

    /// Whether the innermost family has a box of this name.
    pub fn is_box(&self, name: &str) -> bool {
        self.vocabulary()
            .is_some_and(|vocabulary| vocabulary.has_box(&Value::Text(name.into())))
    }

    /// Whether a bare name stands here for the size of a box.
    pub fn is_size(&self, name: &Arc<str>) -> bool {
        if self.mood.names_boxes {
            return false;
        }
        let text = Value::text(name);
        for Frame { vocabulary, .. } in self.each_frame() {
            if vocabulary.has_box(&text) {
                return true;
            }
            if vocabulary.has_item(&text) {
                return false;
            }
        }
        false
    }

    /// Whether this is one entry of the member: `it[i]`, or a name that runs over the entries.
    pub fn is_entry(&self, side: &Side) -> bool {
        if let Term::Apply(Op::Index, parts) = &side.term
            && let Some(Term::Entries(_)) = parts.first()
        {
            return true;
        }
        let ExprKind::Name(name) = &bare(side.expr).kind else {
            return false;
        };
        self.local(name).is_some_and(|local| local.is_entry)
    }

    /// The same, but not for the `c` of `(c, s) in it`.
    pub fn is_whole_entry(&self, side: &Side) -> bool {
        self.is_entry(side) && !matches!(side.term, Term::Apply(Op::Part { .. }, _))
    }

    /// The same, but not for a name of `tuples`, whose entries need have nothing in common.
    pub fn is_entry_of_row(&self, side: &Side) -> bool {
        let is_end = is_word(side.expr, "first") || is_word(side.expr, "last");
        let is_named = matches!(bare(side.expr).kind, ExprKind::Name(_))
            && self.is_condition_on(FamilyWord::Tuples);
        is_end || self.is_entry(side) && !is_named
    }

    /// Whether `expr` is an item written as a bare name, which does not stand for its characters as
    /// a string does. `term` is what it was lowered to.
    pub fn is_bare_item(&self, expr: &Expr, term: &Term) -> bool {
        match (&expr.kind, term) {
            (ExprKind::Name(name) | ExprKind::Card(name), Term::Const(Value::Text(text))) => {
                **name == **text && !self.is_bound(name)
            }
            _ => false,
        }
    }

    /// `true` or `false` as an item, where the family has one of that name.
    pub fn truth_as_item(&self, expr: &Expr) -> Option<Term> {
        let ExprKind::Bool(_) = expr.kind else {
            return None;
        };
        let text = self.text(expr.span);
        self.is_item(text)
            .then(|| Term::Const(Value::Text(text.into())))
    }

    /// The names of the items, kinds of items and boxes that are in scope.
    pub fn item_names(&self) -> Vec<Arc<str>> {
        self.each_frame()
            .flat_map(|frame| [&frame.vocabulary.items, &frame.vocabulary.boxes])
            .chain([&self.items_at_hand])
            .flatten()
            .flat_map(|items| names_in(items))
            .chain(
                self.each_frame()
                    .flat_map(|frame| frame.vocabulary.other_names()),
            )
            .take(MOST_ITEM_NAMES)
            .collect()
    }
}

impl Vocabulary {
    /// The names of a Venn diagram's sets, or of the colours of tiles.
    fn other_names(&self) -> Vec<Arc<str>> {
        match &self.family {
            Family::Tilings(tilings) => tilings.colours.clone(),
            _ => self.sets().to_vec(),
        }
    }

    pub fn has_box(&self, name: &Value) -> bool {
        let boxes = self.boxes.as_ref();
        boxes.is_some_and(|boxes| boxes.contains(name))
    }
}

/// The item of this name, or else the items that it was given to, as `men` is in
/// `{men: 4 distinct}`.
fn item_or_kind(items: Option<&Collection>, name: &Arc<str>) -> Option<Term> {
    let items = items?;
    if let Some(item) = items.own(&Value::text(name)) {
        return Some(Term::Const(item));
    }
    let (_, kind) = items.notes.kinds.iter().find(|(kind, _)| kind == name)?;
    Some(Term::Const(Value::Collection(kind.clone())))
}

/// The items that are texts, and then the names of the kinds among them.
fn names_in(items: &Collection) -> impl Iterator<Item = Arc<str>> {
    let texts = items.texts().map(Text::to_arc);
    texts.chain(items.notes.kinds.iter().map(|(name, _)| name.clone()))
}
