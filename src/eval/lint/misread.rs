//! Lints for a name or a literal that stands for something other than what a beginner expects.

use std::sync::Arc;

use super::wording::equality_sign;
use crate::builtins::FamilyWord;
use crate::counting::measure::{Sort, Term};
use crate::counting::value::{Collection, Run, Value};
use crate::diagnostic::{Problem, Span, nearest};
use crate::eval::object::Object;
use crate::eval::scope::Scope;
use crate::eval::stop::{Result, refuse};
use crate::eval::written::{Side, bare, is_equality, is_several_characters};
use crate::syntax::tree::{Expr, ExprKind, Relation};

impl Scope {
    /// Refuses `heads = tails`, and warns of `H > T`: both compare kinds, and not their counts.
    pub(super) fn check_two_kinds(
        &self,
        left: &Side,
        relation: Relation,
        right: &Side,
    ) -> Result<()> {
        let is_kind = |side: &Side| self.names_a_kind(side.expr, &side.term);
        if !is_kind(left) || !is_kind(right) || left.term == right.term {
            return Ok(());
        }
        let one = self.text(left.expr.span);
        let other = self.text(right.expr.span);
        let sign = self.text_between(left.expr.span.end, right.expr.span.start);
        let is_perm = self.is_condition_on(FamilyWord::Perm);
        let meant = match relation {
            Relation::Less if is_perm => format!("before({one}, {other})"),
            Relation::Greater if is_perm => format!("before({other}, {one})"),
            _ => format!("count({one}){sign}count({other})"),
        };
        let span = left.expr.span.to(right.expr.span);
        let message = format!(
            "this compares `{one}` and `{other}` themselves, so it is the same for every member"
        );
        // Items do have an order, so `H > T` has a meaning.
        if left.term.sort() == Sort::Text && !is_equality(relation) {
            self.warn(Problem::warning(span, message).did_you_mean(&meant));
            return Ok(());
        }
        refuse(Problem::error(span, message).did_you_mean(&meant))
    }

    /// Refuses `F by heads`.
    pub fn check_key(&self, key: &Expr, term: &Term) -> Result<()> {
        if !self.names_a_kind(key, term) {
            return Ok(());
        }
        let text = self.text(key.span);
        let problem = Problem::error(key.span, format!("`{text}` is the same for every member"));
        refuse(problem.did_you_mean(&format!("count({text})")))
    }

    /// Whether this is the name of an item or a kind, which a beginner may take for how many of
    /// them there are.
    fn names_a_kind(&self, expr: &Expr, term: &Term) -> bool {
        let (ExprKind::Name(name), Some(vocabulary)) = (&expr.kind, self.vocabulary()) else {
            return false;
        };
        if self.local(name).is_some() || vocabulary.boxes.is_some() {
            return false;
        }
        match term.constant() {
            Some(Value::Kind(_)) => true,
            Some(Value::Text(_)) => self.is_bare_item(expr, term),
            Some(Value::Collection(items)) => {
                let first_run = items.runs().first();
                first_run.is_some_and(|run| vocabulary.has_item(&run.first))
            }
            _ => false,
        }
    }

    /// Refuses `"AB" in it` and `[1, 2] in it`, which were meant as `contains`.
    pub(super) fn check_run_in_entries(
        &self,
        run: &Side,
        relation: Relation,
        list: &Side,
    ) -> Result<()> {
        let Term::Entries(Sort::Number | Sort::Text) = list.term else {
            return Ok(());
        };
        match &run.expr.kind {
            ExprKind::List(_) => {}
            ExprKind::Text(text) if is_several_characters(text) && !self.is_item(text) => {}
            _ => return Ok(()),
        }
        let text = self.text(run.expr.span);
        let meant = match relation {
            Relation::In => format!("contains({text})"),
            _ => format!("not contains({text})"),
        };
        let span = run.expr.span.to(list.expr.span);
        refuse(Problem::error(span, format!("no single entry can be {text}")).did_you_mean(&meant))
    }

    /// Refuses `1 in ann`, where `ann` is the size of a box.
    pub(super) fn check_in_box(&self, item: &Side, relation: Relation, kind: &Side) -> Result<()> {
        let ExprKind::Name(name) = &bare(kind.expr).kind else {
            return Ok(());
        };
        if !self.is_box(name) || self.is_bound(name) || self.mood.names_boxes {
            return Ok(());
        }
        let message = format!("`{name}` is the size of that box, and not what it holds");
        let sign = equality_sign(relation);
        let meant = format!("box({}) {sign} {name}", self.text(item.expr.span));
        refuse(Problem::error(item.expr.span.to(kind.expr.span), message).did_you_mean(&meant))
    }

    /// Refuses a number in place of a box, where the boxes have names.
    pub fn check_box_name(&self, expr: &Expr, term: &Term) -> Result<()> {
        let Some(boxes) = self.vocabulary().and_then(|known| known.boxes.as_ref()) else {
            return Ok(());
        };
        let is_named = |run: &Run| matches!(run.first, Value::Text(_));
        let have_names = !boxes.is_empty() && boxes.runs().iter().all(is_named);
        if !have_names || term.sort() != Sort::Number || self.mood.is_mixed {
            return Ok(());
        }
        let text = self.text(expr.span);
        let message = format!("`{text}` is a number, but the boxes are {}", boxes.brief());
        let help = "a box's bare name is its size, except beside `box` and in `contents`; \
                    to run over what each box holds, write `all(b in boxes: …)`";
        refuse(Problem::error(expr.span, message).with_help(help))
    }

    /// Refuses a quoted text that is no item of the family and is not made of its items, alone or
    /// inside brackets or braces.
    pub fn check_quoted(&self, expr: &Expr) -> Result<()> {
        let Some(vocabulary) = self.vocabulary() else {
            return Ok(());
        };
        match &bare(expr).kind {
            ExprKind::Text(text) | ExprKind::Card(text) => match &vocabulary.items {
                Some(items) => self.check_text_of_items(text, items, expr.span),
                None => Ok(()),
            },
            ExprKind::List(parts) | ExprKind::Tuple(parts) if vocabulary.entry == Sort::Text => {
                parts.iter().try_for_each(|part| self.check_quoted(part))
            }
            ExprKind::Braces(elements) => elements
                .iter()
                .try_for_each(|element| self.check_quoted(&element.item)),
            _ => Ok(()),
        }
    }

    /// Refuses a text that is neither one of these items nor spelt with them.
    fn check_text_of_items(&self, text: &Arc<str>, items: &Collection, span: Span) -> Result<()> {
        let is_item = |character| items.contains(&Value::character(character));
        if items.contains(&Value::text(text)) || text.chars().all(is_item) {
            return Ok(());
        }
        let message = format!("`{text}` is no item of this family, and is not made of its items");
        let problem = Problem::error(span, message);
        for recased in [text.to_uppercase(), text.to_lowercase()] {
            if recased.chars().all(is_item) {
                return refuse(problem.did_you_mean(&format!("\"{recased}\"")));
            }
        }
        let names = self.item_names();
        refuse(match nearest(text, names.iter().map(|name| &**name)) {
            Some(near) if near.chars().all(char::is_alphanumeric) => problem.did_you_mean(near),
            Some(near) => problem.did_you_mean(&format!("\"{near}\"")),
            None => problem.with_help(format!("its items are {}", items.brief())),
        })
    }

    /// Warns that the user's name, which stands for `object`, hides an item or a box of the family.
    pub fn warn_if_hiding(&self, name: &Arc<str>, object: &Object, span: Span) {
        let Some(vocabulary) = self.vocabulary() else {
            return;
        };
        let item = Value::text(name);
        let is_taken = vocabulary.has_item(&item) || vocabulary.has_box(&item);
        if !is_taken || object.constant() == Some(&item) {
            return;
        }
        let message =
            format!("`{name}` is your own name here, and hides the family's item `{name}`");
        let help = format!("write \"{name}\" for the item, or choose another name");
        let warning = Problem::warning(span, message).with_help(help);
        self.warn(warning.with_fix(span, format!("\"{name}\"")));
    }

    /// Warns of `numbers 1..99 where has(12)`.
    pub fn warn_of_long_digit(&self, kind: &Expr) {
        let ExprKind::Number(number) = &kind.kind else {
            return;
        };
        if !self.is_among_numbers() || *number <= 9.into() {
            return;
        }
        let message = format!("the entries are digits, so none can be {number}");
        let help = format!(
            "for digits in a row write `contains(\"{number}\")`, \
             and for the number `value = {number}`"
        );
        self.warn(Problem::warning(kind.span, message).with_help(help));
    }
}
