//! Selections or colourings on a graph, without the beginnings that the condition plainly rules
//! out. It only spares a walk its dead ends: the condition stays, and decides what is a member.
//!
//! The choices are those of the whole family, and a state is all the choices so far.

use std::sync::Arc;

use num_bigint::BigUint;

use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::graph::{Beginning, Decision, Problem};
use crate::counting::tree::{Choice, Facts, Layout, Members, Pool, State, Tree};
use crate::counting::value::{Collection, Value};

pub(crate) struct Pruned {
    pub whole: Arc<dyn Members>,
    pub pool: Pool,
    /// Its strict tallies are what every member must keep within.
    pub problem: Problem,
}

impl Pruned {
    fn next_size(&self, mut from: Choice) -> Result<Option<Choice>> {
        while let Some(size) = self.whole.next_choice(&self.whole.root(), from)? {
            budget::poll()?;
            let nothing_yet = Beginning {
                chosen: &[],
                open: 0,
                wanted: size as usize,
            };
            let is_colouring = matches!(self.problem.decision, Decision::Colours(_));
            if is_colouring || self.problem.may_extend(nothing_yet) {
                return Ok(Some(size));
            }
            from = size + 1;
        }
        Ok(None)
    }

    /// The next letter of a selection that has these, and wants so many more.
    fn next_letter(
        &self,
        letters: &[Choice],
        wanted: usize,
        from: Choice,
    ) -> Result<Option<Choice>> {
        let least = letters.last().map_or(0, |last| last + 1).max(from);
        let mut chosen: Vec<usize> = letters.iter().map(|letter| *letter as usize).collect();
        for letter in least..self.pool.items.letters() {
            budget::poll()?;
            let open = letter as usize + 1;
            let may_extend = |chosen: &[usize], wanted| {
                self.problem.may_extend(Beginning {
                    chosen,
                    open,
                    wanted,
                })
            };
            chosen.push(letter as usize);
            if may_extend(&chosen, wanted - 1) {
                return Ok(Some(letter));
            }
            chosen.pop();
            if !may_extend(&chosen, wanted) {
                break;
            }
        }
        Ok(None)
    }
}

impl Tree for Pruned {
    fn root(&self) -> State {
        State::new()
    }

    fn next_choice(&self, state: &State, from: Choice) -> Result<Option<Choice>> {
        let Some((size, letters)) = state.split_first() else {
            return self.next_size(from);
        };
        let wanted = (*size as usize).saturating_sub(letters.len());
        if wanted == 0 {
            return Ok(None);
        }
        if let Decision::Colours(_) = self.problem.decision {
            let mut colours = from.max(0)..self.pool.items.letters();
            return Ok(colours.find(|colour| self.problem.may_colour(letters, *colour)));
        }
        self.next_letter(letters, wanted, from)
    }

    fn advance(&self, state: &mut State, choice: Choice) -> Result<()> {
        state.push(choice);
        Ok(())
    }

    fn is_member(&self, state: &State) -> bool {
        state.first() == Some(&(state.len() as Choice - 1))
    }
}

impl Members for Pruned {
    fn entry(&self, state: &State, choice: Choice) -> Result<Option<Value>> {
        Ok((!state.is_empty()).then(|| self.pool.items.item(choice)))
    }

    fn choices_of(&self, entries: &[Value]) -> Result<Option<Vec<Choice>>> {
        self.whole.choices_of(entries)
    }

    fn read_entry(&self, text: &str) -> Option<Value> {
        self.whole.read_entry(text)
    }

    fn layout(&self) -> Layout {
        self.whole.layout()
    }

    fn facts(&self) -> Facts {
        Facts {
            rarely_merges: true,
            ..self.whole.facts()
        }
    }

    fn reading(&self) -> Result<String> {
        self.whole.reading()
    }

    fn alphabet(&self) -> Option<Arc<Collection>> {
        self.whole.alphabet()
    }

    fn is_uneven(&self) -> bool {
        self.whole.is_uneven()
    }

    fn draws(&self, member: &[Choice]) -> Result<BigUint> {
        self.whole.draws(member)
    }
}
