//! The lint for `opposite` under the symmetry of a cube or a grid.

use crate::diagnostic::{Problem, Span};
use crate::eval::scope::Scope;
use crate::eval::subject::{Neighbours, Opposites};
use crate::syntax::tree::Expr;

impl Scope {
    /// Warns of `perm 6 up to cube where opposite(1, 6)`, and offers a test that goes by the shape.
    pub fn warn_of_opposite(&self, one: &Expr, other: &Expr, call: Span) {
        let neighbours = self.vocabulary().map(|vocabulary| vocabulary.neighbours);
        let opposites = match neighbours {
            Some(Neighbours::Unknown(opposites)) => opposites,
            Some(Neighbours::Grid(_)) => Opposites::FromEachEnd,
            _ => return,
        };
        let message = "`opposite` means half the length apart in the list of entries, \
                       and not across the shape";
        let warning = Problem::warning(call, message);
        let offer = |warning: Problem, what: &str, meant: String| {
            let help = format!("for {what}, write `{meant}`");
            warning.with_help(help).with_fix(call, meant)
        };
        let a = self.text(one.span);
        let b = self.text(other.span);
        let i = self.free_index_name(call);
        self.warn(match opposites {
            Opposites::InPairs => {
                let meant = format!(
                    "any({i} in {{1, 3, 5}}: it[{i}] in {a} and it[{i}+1] in {b} \
                     or it[{i}] in {b} and it[{i}+1] in {a})"
                );
                offer(warning, "opposite faces", meant)
            }
            Opposites::FromEachEnd => {
                let meant = format!(
                    "any({i} in 1..size(it): 2{i} != size(it) + 1 \
                     and it[{i}] in {a} and it[-{i}] in {b})"
                );
                offer(warning, "places opposite through the centre", meant)
            }
            Opposites::Unknown => warning.with_help(format!(
                "name the positions that you mean, as in `it[1] in {a} and it[2] in {b}`"
            )),
        });
    }

    /// A name for an index that means nothing here and does not occur in this call.
    fn free_index_name(&self, call: Span) -> &'static str {
        let words = self.text(call).split(|c: char| !c.is_alphanumeric());
        let words: Vec<&str> = words.collect();
        let is_taken = |name| self.is_bound(name) || self.is_item(name) || words.contains(&name);
        let free = ["i", "j", "k", "n"]
            .into_iter()
            .find(|name| !is_taken(name));
        free.unwrap_or("index")
    }
}
