//! The names of the methods that several rules use, as they read after "by".

pub(crate) const PRODUCT_RULE: &str = "the product rule";
pub(crate) const SUM_RULE: &str = "the sum rule";
/// No derivation: the engine made the count.
pub(crate) const DIRECT: &str = "direct counting";
pub(super) const COMBINATIONS: &str = "combinations";
pub(super) const INSPECTION: &str = "inspection";
pub(super) const CASES: &str = "cases";
pub(super) const COMPLEMENT: &str = "the complement";
pub(super) const DIVISION_RULE: &str = "the division rule";
pub(super) const INCLUSION_EXCLUSION: &str = "inclusion-exclusion";
pub(super) const RECURRENCE: &str = "a recurrence";
pub(super) const TRYING: &str = "trying each value";
pub(super) const LISTING: &str = "listing the cases";
pub(super) const RANGE: &str = "counting a range";
pub(super) const SYMMETRY: &str = "symmetry";

/// Too common to be worth naming inside another method.
pub(super) const BASIC: [&str; 5] = [PRODUCT_RULE, SUM_RULE, COMBINATIONS, INSPECTION, RANGE];
/// These give a count without a reason for it.
pub(super) const BRUTE_FORCE: [&str; 3] = [TRYING, LISTING, DIRECT];
