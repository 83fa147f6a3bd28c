//! One term of a sum, whose values are evenly spaced.

use itertools::Itertools;

/// One term of a sum. It adds `least`, and then `stride` any number of times up to `cap`.
#[derive(Clone)]
pub struct Unknown {
    pub name: String,
    pub least: i128,
    pub stride: i128,
    pub cap: Option<i128>,
}

impl Unknown {
    /// The unknown that takes these ascending values times `weight`, if they are evenly spaced.
    pub fn of(name: String, values: &[i128], weight: i128) -> Option<Unknown> {
        let spacing = match values {
            [first, second, ..] => second - first,
            _ => 1,
        };
        let mut neighbours = values.iter().tuple_windows();
        if !neighbours.all(|(value, next)| next - value == spacing) {
            return None;
        }
        Some(Unknown {
            name,
            least: values.first()?.checked_mul(weight)?,
            stride: spacing.checked_mul(weight)?,
            cap: Some(values.len() as i128 - 1),
        })
    }

    /// Its cap, or without one, the most strides that fit in `total`.
    pub fn most_strides(&self, total: i128) -> i128 {
        self.cap.unwrap_or(total / self.stride)
    }

    /// Whether it can take one stride, with so much left to share out.
    pub fn can_take_from(&self, left: i128) -> bool {
        self.cap != Some(0) && self.stride <= left
    }
}
