//! `count`, `has`, `all` and `any` as calls: of a kind in the member, or in a list that is given.

use super::measure::Quantifier;
use super::object::Want;
use super::scope::Scope;
use super::stop::{Result, refuse};
use super::written::{Side, bare};
use crate::counting::measure::{Op, Reduce, Sort, Term};
use crate::counting::value::{Run, Value};
use crate::diagnostic::{Problem, Span};
use crate::syntax::tree::{Expr, ExprKind};

/// A call of one of these words, as it is written.
struct Call<'a> {
    word: &'a str,
    quantifier: Quantifier,
    arguments: &'a [Expr],
    span: Span,
}

impl Scope {
    /// The term of the call, or none if the word does not take so many arguments.
    pub fn counting_call(
        &self,
        word: &str,
        quantifier: Quantifier,
        arguments: &[Expr],
        span: Span,
    ) -> Result<Option<Term>> {
        let call = Call {
            word,
            quantifier,
            arguments,
            span,
        };
        match arguments {
            [] => Ok(None),
            [only] => self.count_of_one_argument(&call, only).map(Some),
            [kind, list] => self.count_in_list(&call, kind, list).map(Some),
            _ if quantifier == Quantifier::Any => Ok(None),
            _ => refuse(self.several_kinds(&call)),
        }
    }

    /// The argument may be a family, a list of tests, a kind in a condition, or a list outside one.
    fn count_of_one_argument(&self, call: &Call, argument: &Expr) -> Result<Term> {
        let Call { word, span, .. } = *call;
        let is_count = call.quantifier == Quantifier::Count;
        if is_count && self.is_family(argument) {
            return self.term(argument);
        }
        if let Some(reduce) = call.quantifier.of_truths()
            && let ExprKind::List(_) | ExprKind::Comprehension(..) = bare(argument).kind
        {
            let list = self.term(argument)?;
            if list.sort().inner() == Sort::Bool {
                return self.apply(reduce, [list], span);
            }
        }
        match &self.frame {
            Some(frame) if !frame.vocabulary.sets().is_empty() => {
                self.count_in_regions(frame, call.quantifier, argument, span)
            }
            Some(frame) => self.count_in_member(call, argument, self.entries_of(frame)?),
            None if is_count => self.apply(Reduce::Size, [self.list(argument)?], span),
            None => {
                let message = format!("outside a condition, `{word}` needs a list to look in");
                let help = format!("write `{word}(KIND, LIST)`");
                refuse(Problem::error(span, message).with_help(help))
            }
        }
    }

    /// `count(KIND)` in a condition. `count(runs)` and its like are refused, as meant for `size`.
    fn count_in_member(&self, call: &Call, argument: &Expr, entries: Term) -> Result<Term> {
        let kind = self.kind(argument, &entries)?;
        self.warn_of_box_as_kind(call.quantifier, argument, call.span);
        if call.quantifier == Quantifier::Count && is_list_from_measure(&kind) {
            let message = "in a condition, `count` counts the entries of a kind \
                           and not the length of a list";
            let meant = format!("size({})", self.text(argument.span));
            return refuse(Problem::error(call.span, message).did_you_mean(&meant));
        }
        if call.quantifier == Quantifier::Count {
            self.warn_of_count_as_size(argument, &kind, call.span);
        }
        self.apply(call.quantifier.of_kind(), [entries, kind], call.span)
    }

    /// `count(KIND, LIST)`
    fn count_in_list(&self, call: &Call, kind: &Expr, list: &Expr) -> Result<Term> {
        let entries = self.term_as(list, Want::Members)?;
        if self.is_item_or_kind(&entries) || self.is_second_kind(list, &entries) {
            return refuse(self.several_kinds(call));
        }
        // Unless the list is of sizes, an item wins over a box of the same name.
        let is_of_items = entries.sort().inner() != Sort::Number;
        let scope = self.with_mood(|mood| mood.prefers_items |= is_of_items);
        let term = scope.kind(kind, &entries)?;
        let kind = self.whole_beside(Side { expr: kind, term }, &entries);
        self.apply(call.quantifier.of_kind(), [entries, kind], call.span)
    }

    /// Whether a term is something to look for, and so no list to look in.
    fn is_item_or_kind(&self, term: &Term) -> bool {
        match term {
            Term::Const(Value::Text(text)) => {
                self.is_item(text) || self.is_in_condition() && text.chars().count() == 1
            }
            _ => matches!(term.sort(), Sort::Number | Sort::Kind),
        }
    }

    /// Whether the list of `has(boys, girls)` is rather a second kind: it names some of the
    /// family's items, and as a list it would make the test the same for every member.
    fn is_second_kind(&self, expr: &Expr, list: &Term) -> bool {
        let (ExprKind::Name(_), Term::Const(Value::Collection(items))) = (&expr.kind, list) else {
            return false;
        };
        let is_item =
            |run: &Run| matches!(run.first, Value::Text(_)) && self.family_has(&run.first);
        self.is_in_condition() && self.locals.is_none() && items.runs().iter().all(is_item)
    }

    /// The error for `has(a, b)`, where the second argument is no list.
    fn several_kinds(&self, call: &Call) -> Problem {
        let word = call.word;
        let message = format!("`{word}` takes one kind, and after it only a list to look in");
        let problem = Problem::error(call.span, message);
        let arguments = self.text_of_each(call.arguments);
        if self.are_coordinates(call.arguments) {
            return problem.did_you_mean(&format!("{word}(({arguments}))"));
        }
        let either = format!("{word}({{{arguments}}})");
        if call.quantifier != Quantifier::Has {
            return problem.did_you_mean(&either);
        }
        let each = self.call_of_each(word, call.arguments);
        let help = format!("did you mean `{each}`? For either of them, write `{either}`");
        problem.did_you_mean(&each).with_help(help)
    }

    /// Whether these are two numbers in a condition on a board.
    fn are_coordinates(&self, arguments: &[Expr]) -> bool {
        let (Some(vocabulary), [file, rank]) = (self.vocabulary(), arguments) else {
            return false;
        };
        vocabulary.board.is_some() && self.number(file).is_ok() && self.number(rank).is_ok()
    }
}

/// Whether this is a list such as `runs`, `shape` or `boxes`.
fn is_list_from_measure(term: &Term) -> bool {
    let is_measure = matches!(
        term,
        Term::Apply(Op::Measure(_) | Op::Reduce(Reduce::Shape), _) | Term::Contents
    );
    is_measure && matches!(term.sort(), Sort::List(_))
}
