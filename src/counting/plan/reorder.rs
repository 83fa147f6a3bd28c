//! Where only totals are wanted, the order of the members does not matter, so the pool can be put in the
//! form that the fast routes know: ascending, and with copies in place of weights.

use std::sync::Arc;

use crate::counting::family::{Arrangements, Family, Words};
use crate::counting::measure::Term;
use crate::counting::question::Question;
use crate::counting::tree::Pool;
use crate::counting::value::Collection;

/// A question with the same members and weights, perhaps in another order.
pub(super) fn for_totals(question: &Question, key: Option<&Term>) -> Question {
    let mut question = question.clone();
    if question.compares_unsorted_items(key)
        && let Some(family) = with_items(&question.family, |items| Some(items.in_ascending_order()))
    {
        question.family = family;
    }
    if question.has_weighted_pool()
        && matches!(question.family, Family::Words(_))
        && let Some(family) = with_items(&question.family, Collection::with_weights_as_copies)
    {
        question.family = family;
    }
    question
}

/// The same sequences of other items. A selection has none, since its entries are in item order.
fn with_items(
    family: &Family,
    change: impl Fn(&Collection) -> Option<Collection>,
) -> Option<Family> {
    let pool = |old: &Pool| {
        Some(Pool {
            items: Arc::new(change(&old.items)?),
            sizes: old.sizes.clone(),
        })
    };
    match family {
        Family::Words(words) => Some(Words(pool(&words.0)?).into()),
        Family::Arrangements(orders) if orders.strides.is_empty() => {
            Some(Arrangements::new(pool(&orders.pool)?).into())
        }
        _ => None,
    }
}
