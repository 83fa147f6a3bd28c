//! The one way in which members are listed: by trying every choice at every place.

use super::stop::{Result, unsettled};

const MOST_SEQUENCES: usize = 5000;

/// The sequences of `length` numbers below `choices`, in dictionary order, in which each number
/// may follow those before it.
pub fn sequences(
    choices: usize,
    length: usize,
    may_follow: impl Fn(&[usize], usize) -> bool,
) -> Result<Vec<Vec<usize>>> {
    let mut level = vec![Vec::new()];
    for _ in 0..length {
        let mut longer = Vec::new();
        for prefix in &level {
            let allowed = (0..choices).filter(|next| may_follow(prefix, *next));
            longer.extend(allowed.map(|next| [prefix, &[next][..]].concat()));
            check_size(longer.len())?;
        }
        level = longer;
    }
    Ok(level)
}

pub fn check_size(members: usize) -> Result<()> {
    if members > MOST_SEQUENCES {
        return unsettled("too many members");
    }
    Ok(())
}

/// How often a choice has been made.
pub fn times(choice: usize, sequence: &[usize]) -> usize {
    sequence.iter().filter(|made| **made == choice).count()
}
