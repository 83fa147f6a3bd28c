//! The signs that a lint offers in place of `=`, `!=`, `in` or `not in`, keeping its sense.

use crate::syntax::tree::Relation;

/// `=` or `!=`
pub(super) fn equality_sign(relation: Relation) -> &'static str {
    if is_affirmative(relation) { "=" } else { "!=" }
}

/// `in` or `not in`
pub(super) fn membership_sign(relation: Relation) -> &'static str {
    if is_affirmative(relation) {
        "in"
    } else {
        "not in"
    }
}

fn is_affirmative(relation: Relation) -> bool {
    matches!(relation, Relation::Equal | Relation::In)
}
