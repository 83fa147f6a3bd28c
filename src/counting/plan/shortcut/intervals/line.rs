//! The values of one name that pass a test while another stands still, as ranges.

use std::ops::Range;

use super::code::{Code, Verdict};
use super::interval::Interval;
use crate::counting::fault::Result;
use crate::counting::measure::Term;
use crate::counting::value::Collection;

/// A test of two entries, both from one range of integers.
pub(in crate::counting::plan::shortcut) struct Line {
    code: Code,
    whole: Interval,
}

impl Line {
    /// `None` unless halving settles the test on wide ranges.
    pub fn of(test: &Term, items: &Collection) -> Option<Line> {
        let (low, high) = items.bounds()?;
        let whole = Interval {
            low: low.to_i128()?,
            high: high.to_i128()?,
        };
        let ascends = items.runs().len() == 1 && items.item(0).to_i128() == Some(whole.low);
        if !ascends || !whole.is_small() || whole.size() != items.letters() as u128 {
            return None;
        }
        let code = Code::of_test(test, &[whole, whole])?;
        (code.has_thin_edge() && !test.may_fail()).then_some(Line { code, whole })
    }

    /// The ascending ranges of the first letter that pass beside this `second`. Where intervals do
    /// not settle a single letter, `passes` is asked.
    pub fn firsts_before(
        &self,
        second: usize,
        passes: impl Fn(usize) -> Result<bool>,
    ) -> Result<Vec<Range<usize>>> {
        let letter = |number: i128| (number - self.whole.low) as usize;
        let second = Interval::point(self.whole.low + second as i128);
        let mut stack = Vec::new();
        let mut waiting = vec![self.whole];
        let mut ranges = Vec::new();
        while let Some(first @ Interval { low, high }) = waiting.pop() {
            let all_pass = match self.code.verdict(&[first, second], &mut stack) {
                Verdict::Always => true,
                Verdict::Never => false,
                Verdict::Unknown if low == high => passes(letter(low))?,
                Verdict::Unknown => {
                    let middle = first.middle();
                    waiting.push(Interval {
                        low: middle + 1,
                        high,
                    });
                    waiting.push(Interval { low, high: middle });
                    continue;
                }
            };
            if all_pass {
                ranges.push(letter(low)..letter(high) + 1);
            }
        }
        Ok(ranges)
    }
}
