//! `it[ann]`: an entry by the item that its position stands for, as in `functions`.

use std::sync::Arc;

use super::scope::Scope;
use super::stop::{At, Result, refuse};
use crate::counting::measure::{Measure, Sort, Term};
use crate::counting::value::{Collection, Value};
use crate::diagnostic::{Problem, Span};
use crate::syntax::tree::Expr;

/// So many positions are compared, to tell whether `fixed` means what it seems to.
const MOST_COMPARED: usize = 10_000;

impl Scope {
    /// The index of `list[index]`. A number is always a position, and on `it` any other value is an
    /// item of the family's domain.
    pub fn position_in(&self, list: &Term, index: &Expr) -> Result<Term> {
        let Some(domain) = self.domain_of(list) else {
            return self.term(index);
        };
        let mut scope = self.clone();
        scope.items_at_hand = Some(domain.clone());
        let item = scope.term(index)?;
        if matches!(item.sort(), Sort::Number | Sort::Collection(_)) {
            return Ok(item);
        }
        let span = index.span;
        if domain.has_copies() {
            let message = "the arguments have copies, so an item has no one position";
            let help = "write `distinct` after their number, or give a position, as in `it[1]`";
            return refuse(Problem::error(span, message).with_help(help));
        }
        if let Some(value) = item.constant()
            && !domain.contains(value)
            && *value != Value::Missing
        {
            let text = self.text(span);
            let message = format!(
                "`{text}` is none of the arguments, which are {}",
                domain.brief()
            );
            return refuse(Problem::error(span, message));
        }
        let in_order = Term::Const(Value::list(domain.to_vec().at(span)?));
        self.apply(Measure::Position, [in_order, item], span)
    }

    /// The domain of the family whose `it` this is, unless it has none or only numbers.
    fn domain_of(&self, list: &Term) -> Option<&Arc<Collection>> {
        let frame = self.each_frame().find(|frame| match &frame.member {
            Some(member) => list.constant() == Some(&member.entries),
            None => frame.level == self.level && matches!(list, Term::Entries(_)),
        })?;
        let domain = frame.vocabulary.domain.as_ref();
        domain.filter(|domain| !domain.has_only_numbers())
    }

    /// Warns that `fixed` goes by positions, where those of the arguments and the values differ.
    pub fn warn_of_fixed_between(&self, domain: &Collection, values: &Collection, span: Span) {
        let mut pairs = domain.iter().zip(values.as_written()).take(MOST_COMPARED);
        if pairs.all(|(argument, value)| argument == value) {
            return;
        }
        let arguments = domain.brief();
        let message = format!(
            "`fixed` compares each entry with the item at its position in {}, \
             and not with its argument in {arguments}",
            values.brief()
        );
        let help = format!(
            "to count the arguments that go to themselves, \
             write `count(i in 1..size: it[i] = ({arguments})[i])`"
        );
        self.warn(Problem::warning(span, message).with_help(help));
    }
}
