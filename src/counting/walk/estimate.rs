//! Guesses the length of a walk before it is made, by Knuth's method: follow random branches and multiply out.

use num_bigint::BigUint;

use super::{Step, Walk};
use crate::counting::family::Choice;
use crate::counting::fault::Result;
use crate::counting::number::Random;

const PROBES: u32 = 24;
const MOST_STEPS: u64 = 400_000;

impl Walk {
    /// Roughly how many steps it takes to walk all that starts with `prefix`. It errs on the low side.
    pub fn estimate(&mut self, prefix: &[Choice]) -> Result<f64> {
        const WIDEST: u64 = 5_000;
        let (mut random, mut total, start) = (Random::seeded(&0.into()), 0.0, self.steps);
        for _ in 0..PROBES {
            let mut alike = 1.0;
            self.confine(prefix)?;
            self.step()?;
            while self.steps - start < MOST_STEPS {
                let (mut open, before) = (Vec::new(), self.steps);
                self.floor = self.choices.len();
                while self.steps - before < WIDEST {
                    match self.step()? {
                        Step::Entered => {
                            open.extend(self.choices.pop());
                            self.frames.pop();
                        }
                        Step::Cut => {}
                        Step::Left | Step::Finished => break,
                    }
                }
                total += alike * (self.steps - before) as f64;
                alike *= open.len() as f64;
                let picked = usize::try_from(random.below(&BigUint::from(open.len()))).ok().and_then(|at| open.get(at));
                let Some(choice) = picked.copied() else { break };
                let situation = self.after(choice)?;
                self.push(choice, situation);
            }
        }
        self.floor = 0;
        self.seek(&[]).map(|()| total / f64::from(PROBES))
    }
}
