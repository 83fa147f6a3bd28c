//! Limits and cancelling, which hold with threads and without them.

use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use ways::{Limits, Output, Session};

const ENDLESS: &str = "count(n in 1..10^18: isqrt(n) mod 7 = n mod 5)";

/// Its first member is found at once, and no other ever is.
const STUCK: &str = "words 60 of 1..9 where sum = 60 or isqrt(value(reverse(it))) mod 10^30 = 2";

fn value(text: &str) -> Output {
    Output::Value(text.to_owned())
}

fn limited(change: impl FnOnce(&mut Limits)) -> Session {
    let mut limits = Limits::default();
    change(&mut limits);
    let mut session = Session::new();
    session.set_limits(limits);
    session
}

#[test]
fn a_session_outlives_a_cancelled_run_and_a_time_limit() {
    let mut session = Session::new();
    assert!(session.run("let x = 6").is_ok());
    let canceller = session.canceller();
    std::thread::spawn(move || canceller.cancel());
    assert_eq!(session.run(ENDLESS).diagnostics[0].message, "interrupted");

    let mut limits = Limits::default();
    limits.time = Some(Duration::from_millis(30));
    session.set_limits(limits);
    assert!(
        session.run(ENDLESS).diagnostics[0]
            .message
            .contains("time limit")
    );

    session.set_limits(Limits::default());
    assert_eq!(session.run("x * 7").outputs, [value("42")]);
}

#[test]
fn a_stopped_run_keeps_its_earlier_results_and_names_its_statement() {
    let mut session = limited(|limits| limits.time = Some(Duration::from_millis(300)));
    let outcome = session.run(&format!("7\n{ENDLESS}"));
    assert_eq!(outcome.outputs, [value("7")]);
    assert_eq!(outcome.diagnostics[0].line, 2);
}

#[test]
fn a_listing_that_outgrows_the_memory_is_stopped() {
    let outcome = limited(|limits| limits.memory_bytes = 32 << 20).run("list perm 20");
    assert!(outcome.diagnostics[0].message.contains("memory limit"));
}

#[test]
fn a_run_can_be_cancelled_while_it_is_waited_for() {
    let mut session = Session::new();
    let calls = AtomicU32::new(0);
    session.while_waiting(move |canceller| {
        if calls.fetch_add(1, Ordering::Relaxed) == 3 {
            canceller.cancel();
        }
    });
    assert_eq!(session.run(ENDLESS).diagnostics[0].message, "interrupted");
    assert_eq!(session.run("1").outputs, [value("1")]);
}

#[test]
fn endless_recursion_is_an_error() {
    let mut session = limited(|limits| limits.depth = 5000);
    let outcome = session.run("let f(n) = f(n + 1) + 1; f(0)");
    assert!(
        outcome.diagnostics[0].message.contains("deep"),
        "{outcome:?}"
    );
    assert_eq!(session.run("2 + 2").outputs, [value("4")]);
}

#[test]
fn each_member_has_the_time_of_a_run() {
    const LIMIT: Duration = Duration::from_millis(300);
    let session = limited(|limits| limits.time = Some(LIMIT));
    let mut members = session.family("perm 7").unwrap().iter();
    std::thread::sleep(2 * LIMIT);
    assert!(members.all(|member| member.is_ok()));

    let mut members = session.family(STUCK).unwrap().iter();
    assert!(members.next().unwrap().is_ok());
    let error = members.next().unwrap().unwrap_err();
    assert!(error.message.contains("time limit"));
    assert!(members.next().is_none());
}

#[test]
fn cancelling_stops_one_call_on_a_family() {
    let session = Session::new();
    let family = session.family("perm 5").unwrap();
    session.canceller().cancel();
    assert_eq!(family.count().unwrap_err().message, "interrupted");
    session.canceller().cancel();
    assert!(family.iter().next().unwrap().is_err());
    assert_eq!(family.count(), Ok(120.into()));
}

#[test]
fn a_copy_can_be_cancelled_alone() {
    let session = Session::new();
    let family = session.family("perm 5").unwrap();
    let canceller = ways::Canceller::default();
    canceller.cancel();
    assert_eq!(family.count(), Ok(120.into()));
    assert!(family.with_canceller(canceller).count().is_err());

    session.canceller().cancel();
    assert_eq!(session.clone().run("1").outputs, [value("1")]);
}
