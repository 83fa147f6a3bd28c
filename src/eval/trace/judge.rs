//! Says what becomes of each prefix that a search enters, and which part of the condition decided.

use itertools::Itertools;

use crate::counting::fault::Result;
use crate::counting::measure::Term;
use crate::counting::query::Query;
use crate::counting::tree::Choice;
use crate::counting::value::Value;
use crate::counting::walk::Walk;
use crate::eval::picture::Outcome;

/// What to call the condition where no one part of it is meant.
const WHOLE_CONDITION: &str = "the condition";

pub(super) struct Judge<'a> {
    query: &'a Query,
    guards: Vec<Guard>,
    /// How many members have been found.
    pub found: usize,
    /// How many branches have been cut.
    pub cut: usize,
}

/// One part of the condition, with a pruned walk that can tell when it cannot hold.
struct Guard {
    test: Term,
    name: String,
    walk: Walk,
}

impl<'a> Judge<'a> {
    pub fn new(query: &'a Query) -> Judge<'a> {
        let question = &query.question;
        let guard = |test: &Term, name: String| Guard {
            walk: Walk::pruned(&question.with_condition(test.clone())),
            test: test.clone(),
            name,
        };
        let mut guards = Vec::new();
        for (test, words) in &question.wording {
            let words = words.split_whitespace().join(" ");
            guards.push(guard(test, format!("`{words}`")));
        }
        // The whole comes last, for what the family's own clauses require and what no one part
        // rules out.
        if !question.is_unconditional() {
            guards.push(guard(&question.condition, WHOLE_CONDITION.to_owned()));
        }
        Judge {
            query,
            guards,
            found: 0,
            cut: 0,
        }
    }

    /// What becomes of the prefix that the walk has just entered: nothing yet, if the search goes
    /// on below it. If it is hopeless, the walk is made to skip what lies below.
    pub fn outcome(&mut self, walk: &mut Walk) -> Result<Option<Outcome>> {
        let choices = walk.choices().to_vec();
        let is_whole = walk.is_whole();
        if let Some(name) = self.hopeless_part(&choices) {
            walk.skip_subtree();
            if is_whole {
                return Ok(Some(Outcome::failure(format!("fails {name}"))));
            }
            self.cut += 1;
            return Ok(Some(Outcome::failure(format!("cut: {name} cannot hold"))));
        }
        if !is_whole {
            return Ok(None);
        }
        if let Some(reason) = self.why_no_member(&choices)? {
            return Ok(Some(Outcome::failure(reason)));
        }
        self.found += 1;
        Ok(Some(Outcome {
            is_member: true,
            words: format!("member {}", &self.query.window.skip + self.found),
        }))
    }

    /// The name of the first part that cannot hold, however these choices go on.
    fn hopeless_part(&mut self, choices: &[Choice]) -> Option<String> {
        for guard in &mut self.guards {
            if guard.walk.seek(choices).is_ok() && guard.walk.is_hopeless() {
                return Some(guard.name.clone());
            }
        }
        None
    }

    /// Why a whole sequence of choices is not listed: it fails the condition, or an earlier one
    /// stands for its class under the symmetry.
    fn why_no_member(&self, choices: &[Choice]) -> Result<Option<String>> {
        let question = &self.query.question;
        if !question.holds(choices)? {
            let fails =
                |guard: &&Guard| question.measure(&guard.test, choices) == Ok(Value::Bool(false));
            return Ok(Some(match self.guards.iter().find(fails) {
                Some(guard) => format!("fails {}", guard.name),
                None => "rejected".to_owned(),
            }));
        }
        if let Some(group) = &self.query.symmetry
            && let Some(first) = group.first_of(question, choices)?
            && first != choices
        {
            let first = question.family.print(&first)?;
            return Ok(Some(format!("the same as {first}")));
        }
        Ok(None)
    }
}
