//! `+` and `-` between collections: joining them, and taking out the items of a kind.

use itertools::Itertools;

use super::object::Want;
use super::scope::Scope;
use super::stop::{At, Result, refuse};
use super::written::{Side, bare};
use crate::counting::fault::Fault;
use crate::counting::measure::{Op, Sort, Term};
use crate::counting::value::{Collection, ListStyle, Value};
use crate::diagnostic::{Problem, Span};
use crate::syntax::tree::{Expr, ExprKind, Sign};

/// Each `-` after a part of the member nests the term one deeper, and the core recurses on terms.
const MOST_OPEN_REMOVALS: usize = 200;

impl Scope {
    /// `A + B - C`, where `head`, which is A, has items. A run of `+` is joined all at once, and a
    /// run of written numbers is taken out all at once.
    pub fn join_collections(&self, head: Side, rest: &[(Sign, Expr)], want: Want) -> Result<Term> {
        let start = head.expr.span;
        let whole = rest.last().map_or(start, |(_, last)| start.to(last.span));
        let head_sort = sort_of_head(&head.term);
        // A list and then a number, where no collection is wanted, was meant as arithmetic.
        let may_be_arithmetic = want == Want::Count && matches!(head_sort, Sort::List(_));
        let check_operand = |at: usize, expr: &Expr, term: &Term| {
            if may_be_arithmetic && at == 0 && term.sort() == Sort::Number {
                return refuse(self.list_beside_number(&head, expr, whole));
            }
            Ok(())
        };
        let mut parts = vec![self.addend(&head, &Sort::Unknown)?];
        let mut open_removals = 0;
        let mut operands = rest.iter().enumerate().peekable();
        while let Some((at, (sign, expr))) = operands.next() {
            let span = start.to(expr.span);
            match sign {
                Sign::Plus => {
                    let term = self.items_to_add(expr, &head.term)?;
                    check_operand(at, expr, &term)?;
                    parts.push(self.addend(&Side { expr, term }, &head_sort)?);
                }
                Sign::Minus => {
                    let items = self.joined(parts, span)?;
                    if items.constant().is_none() {
                        open_removals += 1;
                    }
                    if open_removals > MOST_OPEN_REMOVALS {
                        return Err(too_many_removals()).at(span);
                    }
                    let mut kind = self.kind_to_remove(expr, &items, span)?;
                    check_operand(at, expr, &kind)?;
                    if let Term::Const(number @ Value::Number(_)) = &kind {
                        let later = operands
                            .peeking_take_while(|(_, operand)| number_removed(operand).is_some());
                        let later = later
                            .filter_map(|(_, operand)| number_removed(operand))
                            .collect_vec();
                        if !later.is_empty() {
                            let numbers: Collection =
                                later.into_iter().chain([number.clone()]).collect();
                            kind = Term::Const(numbers.into());
                        }
                    }
                    let left = self.apply(Op::Without, [items.clone(), kind], span)?;
                    self.warn_of_names_left(&items, &left, span);
                    parts = vec![left];
                }
            }
        }
        self.joined(parts, whole)
    }

    fn joined(&self, parts: Vec<Term>, span: Span) -> Result<Term> {
        match &parts[..] {
            [only] => Ok(only.clone()),
            _ => self.apply(Op::Join, parts, span),
        }
    }

    /// What follows `+`. Outside a condition, its braces may bring new items.
    fn items_to_add(&self, expr: &Expr, head: &Term) -> Result<Term> {
        if let Some(edges) = self.edges_beside(head, expr)? {
            return Ok(edges);
        }
        let scope = self.with_mood(|mood| mood.reads_braces &= self.is_in_condition());
        scope.term_as(expr, Want::Members)
    }

    /// What follows `-`, which may name the items that it is taken from.
    fn kind_to_remove(&self, expr: &Expr, items: &Term, span: Span) -> Result<Term> {
        if let Some(edges) = self.edges_beside(items, expr)? {
            return Ok(edges);
        }
        let mut scope = self.clone();
        if let Some(items) = items.constant() {
            scope.items_at_hand = Some(items.to_collection().at(span)?);
        }
        let kind = scope.kind(expr, items)?;
        if let (Some(items), false) = (&scope.items_at_hand, self.is_in_condition()) {
            self.warn_of_foreign_kind(expr, &kind, items);
        }
        Ok(kind)
    }

    /// Puts a single item in braces, where `+` would take it apart. `head` is the sort of what it
    /// is added to.
    fn addend(&self, part: &Side, head: &Sort) -> Result<Term> {
        if self.is_single_item(part, head) {
            return self.apply(Op::Braces, [part.term.clone()], part.expr.span);
        }
        Ok(part.term.clone())
    }

    /// Whether a text or a list is one item here, and does not stand for its characters or entries.
    fn is_single_item(&self, part: &Side, head: &Sort) -> bool {
        let is_added_to_items = matches!(head, Sort::Collection(_));
        match (part.term.constant(), part.term.sort()) {
            (Some(text), Sort::Text) => {
                let holds_it = |items: &Collection| items.contains(text);
                self.is_bare_item(bare(part.expr), &part.term)
                    || self.items_of_setting().is_some_and(holds_it)
                    || is_added_to_items && self.items_at_hand.as_deref().is_some_and(holds_it)
            }
            (None, Sort::Text) => true,
            (Some(Value::List(list)), _) if list.style == ListStyle::Square => is_added_to_items,
            (_, sort @ Sort::List(_)) => {
                // A list is no item of a collection of numbers or texts, unless those name squares.
                let may_be_item = !head.inner().is_single() || self.board_at_hand().is_some();
                is_added_to_items && (head.inner() == sort || self.is_entry(part) && may_be_item)
            }
            (_, Sort::Unknown) => self.is_entry(part),
            _ => false,
        }
    }

    /// The error for `ans + 1`, where `ans` is a list such as the digits of a member of `numbers`.
    fn list_beside_number(&self, list: &Side, number: &Expr, span: Span) -> Problem {
        let text = self.text(list.expr.span);
        let after = self.text_between(list.expr.span.end, span.end);
        let number = self.text(number.span);
        let message = format!("`{text}` is a list, and `{number}` is a number");
        let problem = Problem::error(span, message);
        let as_items = format!("take the list as a collection, write `{{}} + {text}{after}`");
        let is_digit = |entry: &Value| matches!(entry.to_i128(), Some(0..=9));
        let meant = match &list.term {
            Term::Entries(Sort::Number) => format!("value{after}"),
            Term::Const(Value::List(list)) if list.entries.iter().all(is_digit) => {
                format!("value({text}){after}")
            }
            _ => return problem.with_help(format!("`size({text})` is a number; to {as_items}")),
        };
        problem
            .with_help(format!("did you mean `{meant}`? To {as_items}"))
            .with_fix(span, meant)
    }
}

/// The sort of what is added to. A collection that depends on the member is taken to hold what its
/// first part does.
fn sort_of_head(head: &Term) -> Sort {
    match head {
        Term::Apply(Op::Join | Op::Without, parts) if let Some(first) = parts.first() => {
            sort_of_head(first).inner().collection()
        }
        Term::Apply(Op::Braces, parts) if parts.iter().all(|part| part.sort().is_single()) => {
            Sort::common(parts.iter().map(Term::sort)).collection()
        }
        _ => head.sort(),
    }
}

/// The 3 of `- 3`.
fn number_removed((sign, operand): &(Sign, Expr)) -> Option<Value> {
    match (sign, &operand.kind) {
        (Sign::Minus, ExprKind::Number(number)) => Some(Value::Number(number.clone())),
        _ => None,
    }
}

#[cold]
fn too_many_removals() -> Fault {
    let message =
        format!("a condition may take items out at most {MOST_OPEN_REMOVALS} times in a row");
    Fault::limit(message).with_help("take them out at once, as in `it - {first, last}`")
}
