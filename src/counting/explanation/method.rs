//! The names of the methods that several rules use, as they read after "by", and the words by which
//! a user asks for one.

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
pub(super) const BIJECTION: &str = "a bijection";
pub(super) const GENERATING_FUNCTION: &str = "a generating function";
pub(super) const REFLECTION: &str = "the reflection principle";
pub(super) const STARS_AND_BARS: &str = "stars and bars";

/// Too common to be worth naming inside another method.
pub(super) const BASIC: [&str; 5] = [PRODUCT_RULE, SUM_RULE, COMBINATIONS, INSPECTION, RANGE];

/// These give a count without a reason for it.
pub(super) const BRUTE_FORCE: [&str; 3] = [TRYING, LISTING, DIRECT];

/// A method that `using` can ask for.
pub(crate) struct Method {
    pub name: &'static str,
    /// The usual way to ask for it.
    pub spelling: &'static str,
    /// Any word that starts with one of these asks for it.
    stems: &'static [&'static str],
}

const fn method(
    name: &'static str,
    spelling: &'static str,
    stems: &'static [&'static str],
) -> Method {
    Method {
        name,
        spelling,
        stems,
    }
}

pub(crate) const METHODS: [Method; 17] = [
    method(
        PRODUCT_RULE,
        "product rule",
        &["product", "multiplication", "slot"],
    ),
    method(COMBINATIONS, "combinations", &["combination"]),
    method(LISTING, "listing", &["list", "enumerat"]),
    method(CASES, "cases", &["case", "sum", "addition"]),
    method(COMPLEMENT, "complement", &["complement", "subtraction"]),
    method(
        INCLUSION_EXCLUSION,
        "inclusion-exclusion",
        &["inclusion", "pie", "sieve"],
    ),
    method("dividing out copies", "copies", &["copies"]),
    method(DIVISION_RULE, "division rule", &["division"]),
    method("gluing a block", "gluing", &["glu", "block"]),
    method("filling gaps", "gaps", &["gap"]),
    method(SYMMETRY, "symmetry", &["symmetr"]),
    method(STARS_AND_BARS, "stars and bars", &["stars"]),
    method(REFLECTION, "reflection", &["reflection"]),
    method(RECURRENCE, "recurrence", &["recur"]),
    method(GENERATING_FUNCTION, "generating function", &["generating"]),
    method("Burnside's lemma", "burnside", &["burnside"]),
    method("linearity of expectation", "linearity", &["linearity"]),
];

impl Method {
    /// The method that these words ask for, such as "the principle of inclusion-exclusion".
    pub fn spelt(words: &str) -> Option<&'static Method> {
        let words = words.to_lowercase();
        let has_stem = |stem: &&str| {
            let mut words = words.split(|letter: char| !letter.is_alphabetic());
            words.any(|word| word.starts_with(stem))
        };
        METHODS
            .iter()
            .find(|method| method.stems.iter().any(has_stem))
    }

    pub fn named(name: &str) -> Option<&'static Method> {
        METHODS.iter().find(|method| method.name == name)
    }
}

/// Whether these methods include the one that is wanted. The sum rule is an argument by cases.
pub(super) fn include(methods: &[&str], wanted: &str) -> bool {
    methods.contains(&wanted) || (wanted == CASES && methods.contains(&SUM_RULE))
}
