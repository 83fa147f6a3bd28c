//! A handle on a family agrees with the verbs of the language.

use ways::{Family, Members, Session, Value};

const FAMILIES: &[&str] = &[
    "perm 4",
    "perm 0",
    "perm {\"a b\", c, \"a\"}",
    "perm \"BANANA\" where not adjacent(A, A)",
    "perm 6 where isqrt(value(reverse(it))) mod 3 = 1 skip 100",
    "perm 40 where fixed = 0 skip 10^30 limit 5",
    "perm 4 limit 0",
    "words 0..3 of \"AB\"",
    "subsets {a, a, b, c}",
    "choose 2 of deck limit 30",
    "dice 3d6 where sum = 9",
    "coins 60 where count(T) = 1",
    "tuples x in 4, y in x..4",
    "numbers 95..105",
    "compositions 5",
    "partitions 8",
    "distribute 4 into 3",
    "distribute {a, b, c} into 2",
    "groups 4",
    "necklaces 6 of 2 skip 2 limit 9",
    "bracelets 5 of 2 where first = 2",
    "paths king a4 -> d4",
    "place 4 rooks on 4x4 up to rotation",
    "tilings dominoes on 2x4",
];

fn family(text: &str) -> Family {
    Session::new().family(text).unwrap()
}

/// The members that a query lists.
fn listed(query: &str) -> Vec<Vec<Value>> {
    let outcome = Session::new().evaluate(query);
    let [Value::List(members)] = &outcome.outputs[..] else {
        panic!("{query} gave {outcome:?}");
    };
    let entries = |member: &Value| match member {
        Value::List(entries) => entries.clone(),
        other => panic!("{query} listed {other:?}"),
    };
    members.iter().map(entries).collect()
}

#[test]
fn the_iterator_count_nth_and_rank_agree_with_the_listing() {
    for text in FAMILIES {
        let family = family(text);
        let members = listed(&format!("list {text}"));
        let iterated: Result<Vec<_>, _> = family.iter().collect();
        assert_eq!(iterated.as_ref(), Ok(&members), "{text}");
        assert_eq!(family.count(), Ok(members.len().into()), "{text}");
        assert_eq!(family.nth(members.len()), Ok(None), "{text}");
        for (position, member) in members.into_iter().enumerate().step_by(3) {
            assert_eq!(family.rank(&member), Ok(Some(position.into())), "{text}");
            assert_eq!(family.nth(position), Ok(Some(member)), "{text}");
        }
    }
}

#[test]
fn a_seed_gives_the_members_that_it_gives_in_the_language() {
    for text in FAMILIES.iter().filter(|text| !text.ends_with("limit 0")) {
        let expected = listed(&format!("sample 5 of ({text}) seed -7"));
        let drawn = family(text).sample(5, Some((-7).into()));
        assert_eq!(drawn, Ok(expected), "{text}");
    }
}

#[test]
fn the_iterator_jumps_over_what_holds_no_member() {
    let text = "words 30 of 1..9 where sum mod 269 = 0";
    let iterated: Result<Vec<_>, _> = family(text).iter().collect();
    assert_eq!(iterated, Ok(listed(&format!("list {text}"))));
}

#[test]
fn what_is_no_member_has_no_rank() {
    let derangements = family("perm 3 where fixed = 0");
    for entries in [&[1, 2, 3][..], &[2, 3], &[2, 2, 1], &[7, 8, 9], &[]] {
        let entries: Vec<Value> = entries.iter().copied().map(Value::from).collect();
        assert_eq!(derangements.rank(&entries), Ok(None));
    }
    assert_eq!(derangements.nth(-1), Ok(None));
    let turned = [2, 1, 1].map(Value::from);
    assert_eq!(family("necklaces 3 of 2").rank(&turned), Ok(None));
    assert_eq!(family("groups 3").rank(&turned), Ok(None));
}

#[test]
fn a_family_keeps_the_names_that_it_was_made_with() {
    let mut session = Session::new();
    assert!(session.run("let n = 3; let orders = perm n").is_ok());
    let family = session.family("orders where first = n").unwrap();
    assert!(session.run("let n = 9").is_ok());
    assert_eq!(family.count(), Ok(2.into()));
}

#[test]
fn only_one_family_makes_a_handle() {
    let session = Session::new();
    for text in [
        "",
        "7",
        "perm",
        "perm 2; perm 3",
        "perm n for n in 3",
        "list perm 2",
    ] {
        assert!(session.family(text).is_err(), "{text}");
    }
    assert!(family("choose 2 of 2 * 3").warnings()[0].is_warning);
    assert!(family("perm 4 limit 0").sample(1, None).is_err());
}

#[test]
fn handles_can_move_between_threads() {
    fn is_send<T: Send>() {}
    is_send::<(Session, Family, Members, Value)>();
}
