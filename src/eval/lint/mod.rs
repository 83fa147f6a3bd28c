//! Lints: checks for conditions that are well formed, but would give the same answer for every
//! member because something was misread. Each says what was probably meant.
//!
//! A `check_` method refuses the query, and a `warn_` method lets it run.

mod draws;
mod emptiness;
mod items;
mod misread;
mod order;
mod positions;
mod sorts;
mod strays;
mod suits;
mod tiles;
mod wording;
mod written_otherwise;

use super::scope::Scope;
use super::stop::Result;
use super::written::{Side, is_box_call, is_equality, is_membership};
use crate::syntax::tree::Relation;

impl Scope {
    /// Runs the lints that look at how the sides of a comparison are written.
    pub fn lint_comparison(&self, left: &Side, relation: Relation, right: &Side) -> Result<()> {
        if is_membership(relation) {
            self.check_in_box(left, relation, right)?;
            self.check_in_coloured_tile(left, right)?;
            self.check_names_against_kind(&left.term, &right.term, left.expr.span)?;
            self.check_run_in_entries(left, relation, right)?;
            self.warn_of_list_in_list(left, right);
            self.warn_of_texts_among_numbers(left, right);
        } else {
            self.check_two_kinds(left, relation, right)?;
        }
        self.warn_of_hidden_measure(left, right);
        self.warn_of_hidden_measure(right, left);
        if is_membership(relation) || is_equality(relation) {
            for (one, other) in [(left, right), (right, left)] {
                self.check_suit(one, relation, other)?;
                self.warn_of_disorder(one, other);
                self.warn_of_unnamed_order(one, other);
                if is_box_call(one.expr) {
                    self.check_box_name(other.expr, &other.term)?;
                }
            }
        } else {
            self.warn_of_named_letters(left, right);
            self.warn_of_named_letters(right, left);
        }
        Ok(())
    }
}
