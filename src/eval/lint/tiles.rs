//! Lints for the entries of a tiling, which are tiles in their places, each with its colour if any.

use crate::counting::measure::{Sort, Term};
use crate::diagnostic::{Problem, Span};
use crate::eval::scope::Scope;
use crate::eval::stop::{Result, refuse};
use crate::eval::written::Side;

impl Scope {
    /// Refuses `a1 in t`, where the entry `t` is the pair of a colour and a tile.
    pub(super) fn check_in_coloured_tile(&self, square: &Side, entry: &Side) -> Result<()> {
        if !self.is_square_among_colours(&square.term) || !self.is_whole_entry(entry) {
            return Ok(());
        }
        let text = self.text(entry.expr.span);
        let message = format!("`{text}` is a colour and then a tile, so no square is in it");
        refuse(Problem::error(entry.expr.span, message).did_you_mean(&format!("{text}[2]")))
    }

    /// Refuses `has(a1)` among such entries.
    pub fn check_square_as_tile(&self, kind: &Term, list: &Term, span: Span) -> Result<()> {
        if !matches!(list, Term::Entries(_)) || !self.is_square_among_colours(kind) {
            return Ok(());
        }
        let text = self.text(span);
        let message = format!("each entry here is a colour and a tile, so none can be `{text}`");
        let help = format!(
            "for the tile that covers it, write `any((c, tile) in it: {text} in tile and …)`"
        );
        refuse(Problem::error(span, message).with_help(help))
    }

    fn is_square_among_colours(&self, term: &Term) -> bool {
        let tilings = self.tilings_at_hand();
        tilings.is_some_and(|tilings| !tilings.colours.is_empty())
            && term.sort() == Sort::Number.list()
    }

    /// Warns of `palindrome` and the other words that look for equal entries.
    pub fn warn_of_equal_tiles(&self, word: &str, span: Span) {
        let looks_for_equals = matches!(
            word,
            "palindrome" | "runs" | "distinct" | "unique" | "shape"
        );
        let Some(tilings) = self.tilings_at_hand().filter(|_| looks_for_equals) else {
            return;
        };
        let message = "no two tiles are equal, since each lies on its own squares";
        let help = if tilings.colours.is_empty() {
            "the list of their sizes is `[t in it: size(t)]`"
        } else {
            "the list of their colours is `[t in it: t[1]]`"
        };
        self.warn(Problem::warning(span, message).with_help(help));
    }
}
