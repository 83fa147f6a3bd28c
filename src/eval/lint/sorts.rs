//! Lints for values whose sorts mean that they can never be equal, in order, or one in the other.

use itertools::Itertools;

use super::wording::{equality_sign, membership_sign};
use crate::builtins::FamilyWord;
use crate::counting::measure::{Op, Sort, Term};
use crate::counting::value::{Kind, Value};
use crate::diagnostic::{Problem, Span};
use crate::eval::scope::Scope;
use crate::eval::stop::{Result, refuse};
use crate::eval::subject::Vocabulary;
use crate::eval::written::{Side, bare, is_membership, is_several_characters};
use crate::syntax::tree::{Expr, ExprKind, Relation};

/// How many items of a collection are spelt out in an offer of a list.
const MOST_ITEMS_OFFERED: usize = 12;

/// What is made of `one = other`, seen from the side of `one`.
enum Verdict {
    /// They may be equal, or the view from the other side has the better advice.
    Pass,
    /// They are never equal, and this was probably meant.
    Meant(String),
    NeverEqual,
}

impl Scope {
    /// Refuses a comparison whose sides are of sorts that do not suit it.
    pub fn check_sorts(&self, left: &Side, relation: Relation, right: &Side) -> Result<()> {
        let has_constant = left.term.constant().is_some() || right.term.constant().is_some();
        if has_constant && self.may_differ_by_pass(&left.term.sort(), relation, &right.term.sort())
        {
            return Ok(());
        }
        match relation {
            Relation::Equal | Relation::NotEqual => {
                self.check_equal(left, relation, right)?;
                self.check_equal(right, relation, left)
            }
            Relation::In | Relation::NotIn => self.check_belongs(left, relation, right),
            Relation::Divides => {
                self.check_number(&left.term, left.expr.span)?;
                self.check_number(&right.term, right.expr.span)
            }
            Relation::Less | Relation::AtMost | Relation::Greater | Relation::AtLeast => {
                self.check_ordered(left, right)?;
                self.check_ordered(right, left)
            }
        }
    }

    /// Whether two sorts that do not suit each other on this pass of a loop may do so on another.
    fn may_differ_by_pass(&self, left: &Sort, relation: Relation, right: &Sort) -> bool {
        let are_single = match right {
            Sort::Kind if is_membership(relation) => left.is_single(),
            Sort::List(inner) | Sort::Collection(inner) if is_membership(relation) => {
                left.is_single() && inner.is_single()
            }
            _ => left.is_single() && right.is_single(),
        };
        self.mood.is_mixed && (are_single || self.mood.is_ragged)
    }

    /// Refuses `one = other` if they can never be equal. It is called both ways round.
    fn check_equal(&self, one: &Side, relation: Relation, other: &Side) -> Result<()> {
        if self.is_entry(one) || matches!(one.term, Term::Entries(_)) {
            self.check_quoted(other.expr)?;
        }
        match self.judge_equality(one, relation, other) {
            Verdict::Pass => Ok(()),
            Verdict::Meant(meant) => refuse(self.never_equal(one, other).did_you_mean(&meant)),
            Verdict::NeverEqual => refuse(self.never_equal(one, other)),
        }
    }

    /// The comment on each arm is a comparison that it catches.
    fn judge_equality(&self, one: &Side, relation: Relation, other: &Side) -> Verdict {
        use Verdict::{Meant, NeverEqual, Pass};
        let mine = self.text(one.expr.span);
        let theirs = self.text(other.expr.span);
        let equals = equality_sign(relation);
        let within = membership_sign(relation);
        let is_constant = |side: &Side| side.term.constant().is_some();
        let is_first = one.expr.span.start < other.expr.span.start;
        match (one.term.sort(), other.term.sort()) {
            // it = red
            (Sort::List(_), Sort::Text)
                if self.is_bare_item(bare(other.expr), &other.term)
                    && is_several_characters(theirs) =>
            {
                Meant(format!("first {equals} {theirs}"))
            }
            // A string stands for the list of its characters.
            (Sort::List(entry), Sort::Text) | (Sort::Text, Sort::List(entry))
                if entry.is_single() || *entry == Sort::Unknown =>
            {
                Pass
            }
            // first = "AB"
            (Sort::Text, Sort::Text)
                if self.is_in_condition()
                    && self.is_several_entries(other)
                    && self.is_entry(one)
                    && matches!(bare(other.expr).kind, ExprKind::Text(_)) =>
            {
                Meant(format!("{mine} {within} {theirs}"))
            }
            (my_sort, their_sort) if my_sort.may_equal(&their_sort) => Pass,
            // it = {1, 2}
            (Sort::List(_), Sort::Collection(_)) => {
                Meant(format!("{mine} {equals} [{}]", spell_out(&other.term)))
            }
            // it = 12
            (Sort::List(_), Sort::Number) if matches!(one.term, Term::Entries(_)) => {
                Meant(format!("value {equals} {theirs}"))
            }
            // highest(2) = 12
            (Sort::List(entry), Sort::Number)
                if *entry == Sort::Number && matches!(one.term, Term::Apply(Op::Slice, _)) =>
            {
                Meant(format!("sum({mine}) {equals} {theirs}"))
            }
            // runs = 2
            (Sort::List(_), Sort::Number) => Meant(format!("size({mine}) {equals} {theirs}")),
            // heads = 2
            (_, Sort::Number) if self.may_be_counted(one) && is_constant(other) => {
                Meant(format!("count({mine}) {equals} {theirs}"))
            }
            // first = even
            (Sort::Number | Sort::Text, Sort::Collection(_) | Sort::Kind)
                if !self.may_be_counted(other) || !is_constant(one) =>
            {
                Meant(format!("{mine} {within} {theirs}"))
            }
            // The other way round is still to come, and has the better advice.
            (Sort::Collection(_) | Sort::Kind, Sort::Number | Sort::Text | Sort::List(_))
            | (Sort::Number, Sort::List(_))
                if is_first =>
            {
                Pass
            }
            (Sort::Number, _) if is_first && is_constant(one) && self.may_be_counted(other) => Pass,
            _ => NeverEqual,
        }
    }

    /// Whether this is an item or a kind in a condition, which `count` could be put around.
    fn may_be_counted(&self, side: &Side) -> bool {
        self.is_in_condition()
            && matches!(
                side.term.constant(),
                Some(Value::Text(_) | Value::Kind(_) | Value::Collection(_))
            )
    }

    /// Whether this is a string of several characters that is no item.
    fn is_several_entries(&self, side: &Side) -> bool {
        match side.term.constant() {
            Some(Value::Text(text)) => is_several_characters(text) && !self.is_item(text),
            _ => false,
        }
    }

    fn never_equal(&self, one: &Side, other: &Side) -> Problem {
        let mine = self.text(one.expr.span);
        let theirs = self.text(other.expr.span);
        let reason = if self.is_several_entries(other) && one.term.sort() == Sort::Text {
            format!("`{mine}` is one entry and {theirs} is several")
        } else {
            let my_sort = one.term.sort().name();
            let their_sort = other.term.sort().name();
            format!("`{mine}` is {my_sort} and `{theirs}` is {their_sort}")
        };
        let span = one.expr.span.cover(other.expr.span);
        Problem::error(span, format!("{reason}, so they can never be equal"))
    }

    /// Refuses `entry in kind` if nothing of its sort is. A single constant is simply tested.
    fn check_belongs(&self, entry: &Side, relation: Relation, kind: &Side) -> Result<()> {
        let sort = entry.term.sort();
        let is_single = !matches!(sort, Sort::List(_) | Sort::Collection(_) | Sort::Kind);
        let are_constants = entry.term.constant().is_some() && kind.term.constant().is_some();
        let holds_lists = matches!(
            kind.term.sort().inner(),
            Sort::List(_) | Sort::Collection(_)
        );
        if is_single && are_constants && !holds_lists || can_belong(&sort, &kind.term) {
            return Ok(());
        }
        let left = self.text(entry.expr.span);
        let right = self.text(kind.expr.span);
        let found = sort.name();
        let message = format!("`{left}` is {found}, so it can never be in `{right}`");
        let problem = Problem::error(entry.expr.span.to(kind.expr.span), message);
        refuse(match (&entry.term, sort) {
            (_, Sort::List(_)) if matches!(kind.term.sort().inner(), Sort::Collection(_)) => {
                problem.with_help(format!(
                    "`{left}` is a list, so write each of the others as a list, as in `[1, 2]`"
                ))
            }
            (_, Sort::Collection(_)) if holds_lists => {
                problem.with_help(format!("for its items as a list, write `sorted({left})`"))
            }
            _ if holds_lists => problem,
            (Term::Entries(Sort::Number), _) => {
                let meant = format!("value {} {right}", membership_sign(relation));
                let help =
                    format!("did you mean `{meant}`? To test every entry, write `all({right})`");
                problem.did_you_mean(&meant).with_help(help)
            }
            (Term::Entries(_), _) => problem.did_you_mean(&format!("all({right})")),
            (_, Sort::Kind) if relation == Relation::In => {
                problem.did_you_mean(&format!("has({left}, {right})"))
            }
            (_, Sort::List(_) | Sort::Collection(_)) => {
                problem.did_you_mean(&format!("all({right}, {left})"))
            }
            _ => problem,
        })
    }

    /// Refuses `<` and its like if `one` has no order beside `other`. It is called both ways round.
    fn check_ordered(&self, one: &Side, other: &Side) -> Result<()> {
        // Numbers and texts that were written together have an order.
        let has_both = self
            .vocabulary()
            .is_some_and(|known| known.entry_sorts.is_empty());
        let are_alike = one.term.sort() == other.term.sort();
        if self.is_entry(one) && self.is_entry(other) && (has_both || are_alike) {
            return Ok(());
        }
        match (one.term.sort(), other.term.sort()) {
            (Sort::Text, Sort::Number) if one.term.constant().is_none() => {
                let text = self.text(one.expr.span);
                let number = self.text(other.expr.span);
                let message = format!(
                    "`{text}` is a text and `{number}` is a number, \
                     so neither is less than the other"
                );
                let help = "for the rank of a card use `face`, and for the place of an item `pos`";
                let span = one.expr.span.cover(other.expr.span);
                refuse(Problem::error(span, message).with_help(help))
            }
            (Sort::Bool | Sort::Kind | Sort::Collection(_), _)
            | (Sort::Text | Sort::List(_), Sort::Number) => {
                self.check_number(&one.term, one.expr.span)
            }
            _ => Ok(()),
        }
    }

    /// Refuses a kind that no entry of a list from the member can be of.
    pub fn check_kind_of_entries(&self, expr: &Expr, kind: &Term, list: &Term) -> Result<()> {
        let entry = list.sort().inner();
        let may_vary = kind.constant().is_some()
            && self.may_differ_by_pass(&entry, Relation::In, &kind.sort());
        if may_vary || matches!(list, Term::Const(_) | Term::Contents) {
            return Ok(());
        }
        if can_belong(&entry, kind) {
            return Ok(());
        }
        let text = self.text(expr.span);
        let message = format!(
            "each entry here is {}, so none can be `{text}`",
            entry.name()
        );
        let problem = Problem::error(expr.span, message);
        let has_contents = self.vocabulary().is_some_and(|known| known.has_contents());
        refuse(match (kind, kind.sort()) {
            _ if has_contents => problem.with_help(
                "the entries are the sizes of the boxes; \
                 for the items use `box`, `contents`, `together` or `apart`",
            ),
            _ if self.vocabulary().is_some_and(|known| known.has_edges()) => problem.with_help(
                "the entries are edges, as in `has(1-2)`; \
                 with spaces, or where the graph has no such edge, the dash is a minus",
            ),
            _ if self.is_condition_on(FamilyWord::Tilings) => {
                problem.with_help("the entries are dominoes, as in `has(a1-a2)`")
            }
            (Term::Apply(..), Sort::List(_)) => {
                problem.with_help(format!("for the length of a list, write `size({text})`"))
            }
            (_, Sort::Bool) => {
                problem.with_help("to test each entry, name it, as in `all(x in it: x > 2)`")
            }
            _ => problem,
        })
    }
}

impl Scope {
    /// Refuses a pattern whose parts can be no entries, as in `starts(a1)`. `word` is the measure.
    pub fn check_pattern(&self, word: &str, expr: &Expr, pattern: &Term, call: Span) -> Result<()> {
        let (Some(vocabulary), Sort::List(part)) = (self.vocabulary(), pattern.sort()) else {
            return self.check_string_pattern(expr, pattern);
        };
        let entries = vocabulary.entry.clone().list();
        if self.mood.is_ragged || entries.may_equal(&pattern.sort()) {
            return Ok(());
        }
        let text = self.text(expr.span);
        let message = format!(
            "each entry here is {}, but each part of `{text}` is {}",
            vocabulary.entry.name(),
            part.name()
        );
        let problem = Problem::error(call, message);
        if vocabulary.entry.may_equal(&pattern.sort()) {
            return refuse(problem.did_you_mean(&format!("{word}([{text}])")));
        }
        refuse(problem)
    }

    /// Refuses a string as a pattern, where the entries are lists.
    fn check_string_pattern(&self, expr: &Expr, pattern: &Term) -> Result<()> {
        let has_lists = |known: &Vocabulary| matches!(known.entry, Sort::List(_));
        if pattern.sort() != Sort::Text || !self.vocabulary().is_some_and(has_lists) {
            return Ok(());
        }
        let text = self.text(expr.span);
        let message = format!("each entry here is a list, so {text} spells no run of them");
        refuse(Problem::error(expr.span, message).with_help("write a list, as in `[a1, a2]`"))
    }
}

/// Whether anything of this sort can be of that kind.
fn can_belong(entry: &Sort, kind: &Term) -> bool {
    match (kind.constant(), kind.sort()) {
        (Some(Value::Kind(Kind::Union(kinds))), _) => kinds
            .iter()
            .any(|kind| can_belong(entry, &Term::Const(kind.clone()))),
        (Some(Value::Kind(kind)), _) if kind.is_of_numbers() => entry.may_equal(&Sort::Number),
        (Some(Value::Kind(_)), _) => entry.may_equal(&Sort::Text),
        (_, Sort::Kind) => true,
        // An edge does not stand for its two ends.
        (Some(edge), sort) if edge.is_domino() => entry.may_equal(&sort),
        (_, Sort::Collection(inner)) => entry.may_equal(&inner),
        // The entry may be one of the list or the whole of it, but it holds no collection.
        (_, Sort::List(inner)) => {
            let may_be_whole =
                !matches!(*inner, Sort::Collection(_)) && entry.may_equal(&kind.sort());
            entry.may_equal(&inner) || may_be_whole
        }
        (_, sort) => entry.may_equal(&sort),
    }
}

/// The first items of a collection with commas between them, and `…` for any others.
fn spell_out(collection: &Term) -> String {
    let Some(Value::Collection(items)) = collection.constant() else {
        return "…".to_owned();
    };
    let mut items = items.iter();
    let first = items.by_ref().take(MOST_ITEMS_OFFERED);
    let first = first.map(|item| item.brief()).join(", ");
    match items.next() {
        Some(_) => format!("{first}, …"),
        None => first,
    }
}
