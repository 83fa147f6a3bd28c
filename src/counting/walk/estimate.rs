//! Guesses the length of a walk before it is made: follow a few random branches side by side, and
//! multiply out.
//!
//! This is Knuth's estimate of a tree's size, in the form called stochastic enumeration. The
//! branches at each depth are drawn from the children of all those before, so they gather where the
//! tree is thick. The seed is fixed, so the guess is always the same.

use num_bigint::BigUint;

use super::cursor::Walk;
use super::situation::Situation;
use crate::counting::automaton::Node;
use crate::counting::budget;
use crate::counting::fault::{OrInternal, Result};
use crate::counting::number::Random;
use crate::counting::tree::Choice;

/// How many branches are followed side by side.
const BRANCHES: usize = 24;
/// The most choices that are tried after one branch.
const WIDEST: u64 = 5_000;
/// No new depth is begun after so many choices have been tried.
const MOST_STEPS: u64 = 200_000;

/// What lies one choice below some branches.
struct Level<'a> {
    /// Each branch with each of its choices that is not cut.
    children: Vec<(&'a Situation, Choice)>,
    /// How many choices were tried.
    steps: u64,
}

impl Walk {
    /// Roughly how many steps it takes to walk all that starts with `prefix`. It errs on the low
    /// side. The walk is left at its root.
    pub fn estimate(&mut self, prefix: &[Choice]) -> Result<f64> {
        self.seek(prefix)?;
        let mut random = Random::seeded(&0.into());
        let mut branches = vec![self.situation().clone()];
        // How many prefixes of its length each branch stands for.
        let mut weight = 1.0_f64;
        let mut estimate = 0.0;
        let mut steps = 0;
        while !branches.is_empty() && steps < MOST_STEPS && weight.is_finite() {
            let level = self.level_below(&branches)?;
            steps += level.steps;
            estimate += weight * level.steps as f64;
            weight *= (level.children.len() as f64 / BRANCHES as f64).max(1.0);
            branches = self.draw_branches(level, &mut random)?;
        }
        self.confine(&[])?;
        Ok(estimate)
    }

    /// Tries the choices after each branch.
    fn level_below<'a>(&mut self, branches: &'a [Situation]) -> Result<Level<'a>> {
        let mut children = Vec::new();
        let mut steps = 0;
        for branch in branches {
            let mut from = Choice::MIN;
            for _ in 0..WIDEST {
                let Some(choice) = self.question.family.next_choice(&branch.state, from)? else {
                    break;
                };
                budget::poll()?;
                let child = self.follow(branch.clone(), choice)?;
                if child.node != Node::FALSE {
                    children.push((branch, choice));
                }
                from = choice + 1;
                steps += 1;
            }
        }
        Ok(Level { children, steps })
    }

    /// Draws the next branches from a level's children, without putting any back.
    fn draw_branches(&mut self, level: Level, random: &mut Random) -> Result<Vec<Situation>> {
        let mut children = level.children;
        let mut branches = Vec::new();
        while branches.len() < BRANCHES && !children.is_empty() {
            let drawn = random.below(&BigUint::from(children.len()));
            let at = usize::try_from(drawn).ok();
            let at = at.or_internal("a draw is below its bound")?;
            let (parent, choice) = children.swap_remove(at);
            branches.push(self.follow(parent.clone(), choice)?);
        }
        Ok(branches)
    }
}
