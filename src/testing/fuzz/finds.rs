//! Texts that once made `ways` panic, swell or ignore its budget.

use super::trial::{self, Kind};
use super::verdict::Verdict;

const FINDS: &[&str] = &[
    "choose [[{a: 10^12, b: 2}], []] of 3",
    "perm 4 where it[(-2^127)] = 1",
    "trace list distribute 2 into (1..10^18) identical",
    "show dice 65536d6 where nondecreasing",
    "perm (tours lattice on 65536x3 closed)",
    "values last of necklaces 4294967296 of 256",
    "show perm 9223372036854775807 up to rotation by last",
    "numbers 1000..9999 where it[1] + it[2] = it[2^64] + it[4]",
];

#[test]
fn what_went_wrong_once_stays_mended() {
    for text in FINDS {
        let verdict = trial::run(Kind::Script, text);
        assert!(verdict < Verdict::Panicked, "{verdict:?}: {text}");
    }
}
