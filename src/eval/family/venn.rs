//! `venn`: the sizes of the regions that some sets make, which are the unknowns of one sum.

use super::boxes::refuse_chances;
use crate::builtins::FamilyWord;
use crate::counting::family::Solutions;
use crate::counting::fault::Fault;
use crate::counting::value::Value;
use crate::diagnostic::Problem;
use crate::eval::scope::Scope;
use crate::eval::stop::{At, Result, refuse};
use crate::eval::subject::Subject;
use crate::syntax::tree::Expr;

const MOST_SETS: usize = 8;

impl Scope {
    /// `venn total into sets`
    pub(super) fn venn(&self, total: &Expr, sets: &Expr) -> Result<Subject> {
        let total = self.size(total)?;
        let items = self.collection(sets)?;
        refuse_chances(&items, sets.span)?;
        let mut names = Vec::new();
        for item in items.as_written().take(MOST_SETS + 1) {
            match item {
                Value::Text(name) if !names.contains(&name.to_arc()) => names.push(name.to_arc()),
                _ => return refuse(needs_names(sets)),
            }
        }
        if names.is_empty() {
            return refuse(needs_names(sets));
        }
        if names.len() > MOST_SETS {
            let message = format!("a Venn diagram is limited to {MOST_SETS} sets");
            return Err(Fault::limit(message)).at(sets.span);
        }
        let family = Solutions::in_regions(total, names);
        Ok(Subject::of(FamilyWord::Venn, family))
    }
}

fn needs_names(sets: &Expr) -> Problem {
    let message = "`venn` takes a different name for each set, as in `{tea, coffee}`";
    Problem::error(sets.span, message).with_help(
        "the size of a set is a condition, as in `where count(tea) = 60`; \
         a name that you have given a value stands for that value",
    )
}
