//! The lint for `max(runs(H)) <= 2`, which leaves out the members with no run of heads, since the
//! largest of nothing does not exist.

use num_bigint::BigUint;

use crate::counting::budget;
use crate::counting::measure::{Op, Reduce, Term, Test};
use crate::counting::query::{Query, Window};
use crate::diagnostic::Problem;
use crate::eval::scope::Scope;
use crate::eval::subject::Subject;
use crate::eval::written::bare;
use crate::syntax::tree::{Expr, ExprKind, Relation};

/// The lint gives up after so many steps of counting.
const MOST_STEPS: i64 = 30_000;
/// It stands for infinity.
const FAR: i128 = 10_i128.pow(30);

impl Scope {
    /// Warns if some member fails `test` only because it has no `min` or `max`: that is, if it
    /// would pass with the maximum of nothing below all numbers, and the minimum above them.
    /// `written` are the conditions that the test came from.
    pub fn warn_of_dropped_members(&self, subject: &Subject, test: &Term, written: &[Expr]) {
        if self.is_dry_run() || self.is_in_condition() {
            return;
        }
        let is_never_empty = |list: &Term| {
            matches!(list, Term::Entries(_)) && subject.vocabulary.family.facts().size > Some(0)
        };
        let mut emptinesses = Vec::new();
        let lenient = with_limits_for_nothing(test, &is_never_empty, &mut emptinesses);
        if emptinesses.is_empty() {
            return;
        }
        let mut dropped = vec![lenient, test.negated()];
        if emptinesses.iter().all(Term::is_closed) {
            dropped.insert(0, Term::of(Op::Or, emptinesses));
        }
        let question = &subject.query.question;
        if question.condition != *test {
            dropped.push(question.condition.clone());
        }
        let query = Query {
            question: question.with_condition(Term::all(dropped)),
            symmetry: None,
            window: Window::default(),
            is_plain: false,
        };
        if let Ok(Ok(count)) = budget::within_steps(MOST_STEPS, || query.count())
            && count != BigUint::ZERO
            && let Some(part) = self.part_with_extreme(written)
        {
            let message = "an empty list has no `min` or `max`, \
                           so this leaves out the members for which it is empty";
            self.warn(Problem::warning(part.span, message).with_help(self.how_to_keep(part)));
        }
    }

    /// The first side of an `and` in these conditions that mentions `min` or `max`.
    fn part_with_extreme<'e>(&self, conditions: &'e [Expr]) -> Option<&'e Expr> {
        conditions.iter().find_map(|condition| {
            if let ExprKind::And(parts) = &bare(condition).kind {
                return self.part_with_extreme(parts);
            }
            let text = self.text(condition.span).to_lowercase();
            Some(condition).filter(|_| text.contains("min") || text.contains("max"))
        })
    }

    fn how_to_keep(&self, test: &Expr) -> String {
        match self.opposite_comparison(test) {
            Some(opposite) => format!("to keep them, write `not ({opposite})`"),
            None => "to keep them, test each entry, as in `all(x in L: x <= 2)`".to_owned(),
        }
    }

    /// `a > b`, for the test `a <= b`.
    fn opposite_comparison(&self, test: &Expr) -> Option<String> {
        let ExprKind::Compare(left, links) = &bare(test).kind else {
            return None;
        };
        let [(relation, right)] = &links[..] else {
            return None;
        };
        let sign = match relation {
            Relation::Less => ">=",
            Relation::AtMost => ">",
            Relation::Greater => "<=",
            Relation::AtLeast => "<",
            Relation::NotEqual => "=",
            Relation::NotIn => "in",
            _ => return None,
        };
        let left = self.text(left.span);
        let right = self.text(right.span);
        Some(format!("{left} {sign} {right}"))
    }
}

/// The term, with a far number for the extreme of each list that may be empty. The test that it is
/// empty is added to `emptinesses`.
fn with_limits_for_nothing(
    term: &Term,
    is_never_empty: &impl Fn(&Term) -> bool,
    emptinesses: &mut Vec<Term>,
) -> Term {
    term.rewrite(&mut |part| {
        let (limit, list) = match part {
            Term::Apply(Op::Reduce(Reduce::Max), arguments) => (-FAR, arguments.first()?),
            Term::Apply(Op::Reduce(Reduce::Min), arguments) => (FAR, arguments.first()?),
            // Infinity has no remainder, and is of no kind.
            Term::Apply(Op::Modulo | Op::Test(Test::Divides | Test::In), _) => {
                return Some(part.clone());
            }
            _ => return None,
        };
        if matches!(list, Term::Apply(Op::List(_), _)) || is_never_empty(list) {
            return None;
        }
        let size = Term::of(Reduce::Size, [list.clone()]);
        let is_empty = Term::of(Test::Equal, [size, Term::number(0)]);
        emptinesses.push(is_empty.clone());
        Some(Term::of(
            Op::If,
            [is_empty, Term::number(limit), part.clone()],
        ))
    })
}
