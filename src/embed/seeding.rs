//! Entropy that can be had again. Each run brings a random seed, so that a draw comes out the same
//! when its statement is replayed, or when its listing turns a page.

use std::cell::RefCell;
use std::hash::{DefaultHasher, Hash, Hasher};

#[derive(Default, Hash)]
struct Stream {
    seed: String,
    drawn: u64,
}

thread_local! {
    static STREAM: RefCell<Stream> = RefCell::default();
}

/// The [`Host::entropy`](crate::Host::entropy) that a [`Desk`](super::Desk) needs.
pub fn entropy() -> u64 {
    STREAM.with_borrow_mut(|stream| {
        stream.drawn += 1;
        let mut hasher = DefaultHasher::new();
        stream.hash(&mut hasher);
        hasher.finish()
    })
}

pub(super) fn reseed(seed: &str) {
    let seed = seed.to_owned();
    STREAM.set(Stream { seed, drawn: 0 });
}
