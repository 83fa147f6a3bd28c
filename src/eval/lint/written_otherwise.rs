//! Lints for notation that means one thing in a textbook and another here.

use crate::builtins::{self, Category};
use crate::counting::measure::{Sort, Term};
use crate::diagnostic::{Problem, Span};
use crate::eval::measure::Quantifier;
use crate::eval::scope::Scope;
use crate::eval::stop::{Result, refuse};
use crate::eval::written::{Side, bare};
use crate::syntax::tree::{Element, Expr, ExprKind, Sign};

impl Scope {
    /// Warns of `{{1, 2}, {3, 4}}`, which has four items.
    pub fn warn_of_sets_in_braces(&self, elements: &[Element], span: Span) {
        let is_set = |element: &&Element| {
            element.copies.is_none() && matches!(element.item.kind, ExprKind::Braces(_))
        };
        if elements.iter().filter(is_set).count() < 2 {
            return;
        }
        let message =
            "braces inside braces add their items one by one, and are no items themselves";
        let help = "to keep each whole, write it as a list, as in `{[1, 2], [3, 4]}`";
        self.warn(Problem::warning(span, message).with_help(help));
    }

    /// Warns of `A in B` between two subsets, which asks whether they are the same.
    pub(super) fn warn_of_list_in_list(&self, part: &Side, whole: &Side) {
        let sort = part.term.sort();
        let is_flat_list = matches!(&sort, Sort::List(entry) if entry.is_single());
        let are_open = part.term.constant().is_none() && whole.term.constant().is_none();
        if !is_flat_list || !are_open || whole.term.sort() != sort {
            return;
        }
        let one = self.text(part.expr.span);
        let other = self.text(whole.expr.span);
        let message = format!("`{one}` is in `{other}` only if they are the same list");
        let help = format!("for a subset, write `all({other}, {one})`");
        let span = part.expr.span.to(whole.expr.span);
        self.warn(Problem::warning(span, message).with_help(help));
    }

    /// Warns of `let sum = 7; dice 2d6 where sum = 7`, which holds for every member.
    pub(super) fn warn_of_hidden_measure(&self, side: &Side, other: &Side) {
        let ExprKind::Name(name) = &side.expr.kind else {
            return;
        };
        let is_fixed =
            self.is_in_condition() && self.locals.is_none() && other.term.constant().is_some();
        if !is_fixed || !self.is_bound(name) || builtins::find_in(Category::Measure, name).is_none()
        {
            return;
        }
        let message =
            format!("`{name}` is your own name here, so this is the same for every member");
        let help = format!("for the measure `{name}`, give your value another name");
        self.warn(Problem::warning(side.expr.span, message).with_help(help));
    }

    /// Warns of `count(ann)` and `has(ann)`, which look for boxes of that box's size.
    pub fn warn_of_box_as_kind(&self, quantifier: Quantifier, kind: &Expr, call: Span) {
        let ExprKind::Name(name) = &bare(kind).kind else {
            return;
        };
        if !self.is_box(name) || self.is_bound(name) {
            return;
        }
        let meant = match quantifier {
            Quantifier::Count => name.to_string(),
            Quantifier::Has | Quantifier::Any => format!("({name} > 0)"),
            Quantifier::All => format!("({name} = sum)"),
        };
        let message = format!("`{name}` is a size, so this looks for the boxes of that size");
        self.warn(Problem::warning(call, message).did_you_mean(&meant));
    }

    /// Warns of `count(b)`, where b is a list or a set from the member, whose size was likely meant.
    pub fn warn_of_count_as_size(&self, written: &Expr, kind: &Term, call: Span) {
        let side = Side {
            expr: written,
            term: kind.clone(),
        };
        let is_written_out = matches!(
            bare(written).kind,
            ExprKind::Range(..) | ExprKind::Braces(_) | ExprKind::List(_) | ExprKind::Tuple(_)
        );
        let has_size = matches!(kind.sort(), Sort::List(_) | Sort::Collection(_));
        if !has_size || kind.constant().is_some() || is_written_out || self.is_entry_of_row(&side) {
            return;
        }
        let text = self.text(written.span);
        let message =
            format!("in a condition, this counts the member's entries that are in `{text}`");
        let help = format!(
            "for its length write `size({text})`, and for those entries `count({text}, it)`"
        );
        self.warn(Problem::warning(call, message).with_help(help));
    }

    /// Refuses `has(1-2)` where the entries are vertices, and warns of `has((1, 2))` where they are
    /// no pairs. Neither speaks of two entries in a row.
    pub fn check_pair_as_kind(&self, kind: &Expr, list: &Term) -> Result<()> {
        let (Term::Entries(Sort::Number | Sort::Text), Some(vocabulary)) =
            (list, self.vocabulary())
        else {
            return Ok(());
        };
        let text = self.text(kind.span);
        let is_number = |end: &Expr| matches!(end.kind, ExprKind::Number(_));
        match &kind.kind {
            ExprKind::Sum(first, rest) if vocabulary.graph.is_some() && !text.contains(' ') => {
                if !is_number(first) || !matches!(&rest[..], [(Sign::Minus, end)] if is_number(end))
                {
                    return Ok(());
                }
                let message = format!("the entries here are not edges, so none can be `{text}`");
                let ends = text.replace('-', ", ");
                let help = format!("for a route that takes it, write `adjacent({ends})`");
                refuse(Problem::error(kind.span, message).with_help(help))
            }
            ExprKind::Tuple(_) => {
                let message =
                    format!("the entries here are not lists, so `{text}` is any one of its parts");
                let help = format!("for its parts in a row, write `contains({text})`");
                self.warn(Problem::warning(kind.span, message).with_help(help));
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// Warns of `numbers 000..999`, whose members have no zeros in front.
    pub fn warn_of_leading_zeros(&self, range: &Expr) {
        let ExprKind::Range(first, _) = &bare(range).kind else {
            return;
        };
        let digits = self.text(first.span);
        if !digits.starts_with('0')
            || digits.len() < 2
            || !digits.bytes().all(|it| it.is_ascii_digit())
        {
            return;
        }
        let message = "a number has no zeros in front, so these are not among its digits";
        let help = format!(
            "for codes of {0} digits, write `words {0} of 0..9`",
            digits.len()
        );
        self.warn(Problem::warning(first.span, message).with_help(help));
    }
}
