//! `it[ann]`: an entry by the item that its position stands for, as in `functions` and `distribute`.

use super::scope::Scope;
use super::stop::{At, Result, refuse};
use super::subject::Vocabulary;
use crate::counting::measure::{Measure, Sort, Term};
use crate::counting::value::{Collection, Value};
use crate::diagnostic::{Problem, Span};
use crate::syntax::tree::{Expr, ExprKind};

/// So many positions are compared, to tell whether `fixed` means what it seems to.
const MOST_COMPARED: usize = 10_000;

impl Scope {
    /// The index of `list[index]`. A number is always a position. Any other value is an item of the
    /// family's domain, or one of its boxes.
    pub fn position_in(&self, list: &Term, index: &Expr) -> Result<Term> {
        let Some(vocabulary) = self.family_listed_by(list) else {
            return self.term(index);
        };
        self.check_set_as_index(vocabulary, index)?;
        let Some(domain) = vocabulary.domain.as_ref().or(vocabulary.boxes.as_ref()) else {
            return self.term(index);
        };
        let has_boxes = vocabulary.boxes.is_some();
        if domain.has_only_numbers() {
            let position = self.term(index)?;
            self.warn_of_item_as_position(domain, index, &position);
            return Ok(position);
        }
        let mut scope = if has_boxes {
            self.naming_boxes()
        } else {
            self.clone()
        };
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
            let what = if has_boxes { "boxes" } else { "arguments" };
            let message = format!(
                "`{text}` is none of the {what}, which are {}",
                domain.brief()
            );
            return refuse(Problem::error(span, message));
        }
        let in_order = Term::Const(Value::list(domain.to_vec().at(span)?));
        self.apply(Measure::Position, [in_order, item], span)
    }

    /// The family whose `it` or `boxes` this is.
    fn family_listed_by(&self, list: &Term) -> Option<&Vocabulary> {
        let frame = self
            .each_frame()
            .find(|frame| match (&frame.member, list) {
                (Some(member), Term::Const(list)) => {
                    [&member.entries, &member.contents].contains(&list)
                }
                (None, Term::Entries(_) | Term::Contents) => frame.level == self.level,
                _ => false,
            })?;
        Some(&frame.vocabulary)
    }

    /// Refuses `it[tea]` in a Venn diagram, whose entries are not the sets.
    fn check_set_as_index(&self, vocabulary: &Vocabulary, index: &Expr) -> Result<()> {
        match &index.kind {
            ExprKind::Name(name) if vocabulary.sets().contains(name) && !self.is_bound(name) => {
                let message = format!("the entries are the regions, and `{name}` is several");
                let help = format!("for the size of the set, write `count({name})`");
                refuse(Problem::error(index.span, message).with_help(help))
            }
            _ => Ok(()),
        }
    }

    /// Warns of `it[2]` where 2 is an argument, but not the second. A name may well run over the
    /// positions, so it is suspect only when it takes a value that is none.
    fn warn_of_item_as_position(&self, domain: &Collection, index: &Expr, position: &Term) {
        let Some(number) = position.constant() else {
            return;
        };
        let Some((letter, meant)) = domain.letter_of(number).zip(number.to_i128()) else {
            return;
        };
        let is_literal = matches!(index.kind, ExprKind::Number(_));
        let is_position = (1..=domain.letters()).contains(&meant);
        if meant == letter + 1 || is_position && !is_literal {
            return;
        }
        let message = format!(
            "a number in the brackets is a position, and not one of {}",
            domain.brief()
        );
        let help = format!(
            "for the entry that belongs to {meant}, write `it[{}]`",
            letter + 1
        );
        self.warn(Problem::warning(index.span, message).with_help(help));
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
