//! Class by class: how many of these, then how many of those. It serves `choose` and `subsets`, and
//! also `perm` and `words` when the condition does not mind the order.
//!
//! A *slot* is some items of one class. Taking k of its n items stands for C(n, k) selections, and
//! where order counts, for their places among the entries left too. A state is the slots and the
//! number of entries still to come, so s slots and k entries make sk states and sk² edges. A count
//! of one kind is settled as soon as its class has gone by.

mod layout;
mod model;
mod plan;

pub(crate) use layout::Slots;
