//! Follows as much of a condition as can be read entry by entry, so that a walk can turn back early.

use super::Situation;
use crate::counting::family::{Choice, Family};
use crate::counting::fault::Result;
use crate::counting::fold::{Node, Program, Reader};
use crate::counting::measure::Term;
use crate::counting::question::Question;
use crate::counting::value::Value;

/// A walk's memory must stay flat, so the nodes are made afresh when they have grown by this many bytes.
const ROOM: usize = 24 << 20;

pub(super) struct Guide {
    program: Program,
    reader: Reader,
    followed: Term,
    /// What can only be tested on a whole member.
    rest: Term,
    era: u32,
    room: usize,
}

fn compile(question: &Question, test: &Term) -> Option<Program> {
    let family = &*question.family;
    family
        .gatherer()
        .is_none()
        .then(|| Program::compile(family, question.order.clone(), test, None, Reader::offers(family)))?
}

/// The parts of a condition that cannot be read entry by entry.
fn unfolded(question: &Question) -> Vec<&Term> {
    question.condition.conjuncts().into_iter().filter(|test| compile(question, test).is_none()).collect()
}

/// The parts of a condition that leave the most to remember.
pub(crate) fn hardest(question: &Question) -> Vec<&Term> {
    let burden = |test: &Term| compile(question, test).map_or(f64::INFINITY, |program| program.burden);
    itertools::Itertools::max_set_by(question.condition.conjuncts().into_iter(), |a, b| burden(a).total_cmp(&burden(b)))
}

impl Guide {
    pub fn of(question: &Question) -> Option<Guide> {
        let guide =
            |program, followed, rest| Guide { program, reader: Reader::default(), followed, rest, era: 0, room: ROOM };
        if question.is_unconditional() {
            return None;
        } else if let Some(program) = compile(question, &question.condition) {
            return Some(guide(program, question.condition.clone(), Term::TRUE));
        }
        // A later test may lean on an earlier one, as `x != 0 and 6 / x = 2` does, so the whole is tested at the end.
        let rest = unfolded(question);
        let followed =
            Term::all(question.condition.conjuncts().into_iter().filter(|test| !rest.contains(test)).cloned());
        let program = compile(question, &followed).filter(|_| followed != Term::TRUE)?;
        Some(guide(program, followed, question.condition.clone()))
    }

    pub fn root(&self) -> Node {
        self.program.root
    }

    pub fn era(&self) -> Option<u32> {
        (self.rest == Term::TRUE).then_some(self.era)
    }

    #[inline]
    pub fn follow(&mut self, family: &dyn Family, situation: &mut Situation, choice: Choice) -> Result<()> {
        if situation.node != Node::TRUE
            && let Some(event) =
                self.reader.event(&mut self.program, family, &situation.state, choice, &mut situation.square)?
        {
            situation.node = self.program.folds.step(situation.node, event);
        }
        Ok(())
    }

    pub fn accepts(&mut self, question: &Question, node: Node, member: &[Choice]) -> Result<bool> {
        match self.program.folds.finish(node) {
            Ok(Some(Value::Bool(false))) => Ok(false),
            Ok(Some(Value::Bool(true))) if self.rest == Term::TRUE => Ok(true),
            _ => question.holds(member),
        }
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.program.folds.bytes() > self.room
    }

    /// Forgets every node, so the walk must follow its prefix again and then call `make_room`.
    pub fn renew(&mut self, question: &Question) {
        if let Some(program) = compile(question, &self.followed) {
            (self.program, self.reader, self.era) = (program, Reader::default(), self.era + 1);
        }
    }

    pub fn make_room(&mut self) {
        self.room = ROOM + 2 * self.program.folds.bytes();
    }
}
