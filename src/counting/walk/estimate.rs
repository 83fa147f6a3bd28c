//! Guesses the length of a walk before it is made: follow a few random branches side by side, and multiply out.
//!
//! The branches at each depth are drawn from the children of all those before, so they gather where the tree is thick.

use num_bigint::BigUint;

use super::Walk;
use crate::counting::automaton::Node;
use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::number::Random;
use crate::counting::tree::Choice;

const BRANCHES: usize = 24;
const WIDEST: u64 = 5_000;
const MOST_STEPS: u64 = 200_000;

impl Walk {
    /// Roughly how many steps it takes to walk all that starts with `prefix`. It errs on the low side.
    pub fn estimate(&mut self, prefix: &[Choice]) -> Result<f64> {
        self.seek(prefix)?;
        let (mut random, mut branches) =
            (Random::seeded(&0.into()), vec![self.situation().clone()]);
        let (mut total, mut alike, mut steps) = (0.0, 1.0_f64, 0);
        while !branches.is_empty() && steps < MOST_STEPS && alike.is_finite() {
            let (mut children, before) = (Vec::new(), steps);
            for branch in &branches {
                let (mut from, start) = (Choice::MIN, steps);
                while steps - start < WIDEST
                    && let Some(choice) = self.question.family.next_choice(&branch.state, from)?
                {
                    budget::poll()?;
                    children.extend(
                        (self.follow(branch.clone(), choice)?.node != Node::FALSE)
                            .then_some((branch, choice)),
                    );
                    (from, steps) = (choice + 1, steps + 1);
                }
            }
            total += alike * (steps - before) as f64;
            alike *= (children.len() as f64 / BRANCHES as f64).max(1.0);
            let kept = BRANCHES.min(children.len());
            let draw = |_| {
                let at = usize::try_from(random.below(&BigUint::from(children.len()))).unwrap_or(0);
                children.swap_remove(at)
            };
            let drawn: Vec<_> = (0..kept).map(draw).collect();
            branches = drawn
                .into_iter()
                .map(|(branch, choice)| self.follow(branch.clone(), choice))
                .collect::<Result<_>>()?;
        }
        self.floor = 0;
        self.seek(&[]).map(|()| total)
    }
}
