//! Each limit, from both sides, and the huge things that students type.

use std::fs;

use itertools::Itertools;

use crate::handouts::folder_with;
use crate::run::{ENDLESS, piped, start, status_and_messages, ways, ways_in, written};

/// With `limit` in place of each `@` the query gives the answer, and with one more it is refused.
#[track_caller]
fn assert_limit(query: &str, limit: u128, answer: &str, refusal: &str) {
    assert_limit_of(
        |size| query.replace('@', &size.to_string()),
        limit,
        answer,
        refusal,
    );
}

/// The same for a query that is made from its size.
#[track_caller]
fn assert_limit_of(query: impl Fn(u128) -> String, limit: u128, answer: &str, refusal: &str) {
    piped(query(limit)).printed(&format!("{answer}\n"));
    piped(query(limit + 1)).failed(1, refusal);
}

#[test]
fn the_time_limit_holds_even_if_nobody_reads() {
    ways(&["--timeout=100", "-e", "perm 3"]).printed("6\n");
    ways(&["--timeout=0.1", "-e", ENDLESS]).failed(1, "--timeout");
    let (status, messages) = status_and_messages(start(&["--timeout=0.2", "-e", "list perm 100"]));
    assert!(
        status == Some(1) && messages.contains("--timeout"),
        "{messages}"
    );
}

#[test]
fn the_limit_on_memory_has_two_sides() {
    let query = "size([n in 1..20000: 2^50000 + n])";
    ways(&["--max-memory=1G", "-e", query]).printed("20000\n");
    ways(&["--max-memory=20M", "-e", query])
        .failed(1, "--max-memory")
        .failed(1, "20 MiB");
}

#[test]
fn the_limit_on_digits_holds_for_powers_factorials_and_counts() {
    // 69! has 99 digits and 70! has 101. 2^332 has 100 and 2^333 has 101. C(336, 168) has 100 and C(338, 169) has 101.
    let sides = [
        ("10^99", "10^100"),
        ("10^50 * 10^49", "10^50 * 10^50"),
        ("69!", "70!"),
        ("perm 69", "perm 70"),
        ("subsets 332", "subsets 333"),
        ("words 99 of 10", "words 100 of 10"),
        ("coins 333 where first = H", "coins 334 where first = H"),
        ("choose 168 of 336", "choose 169 of 338"),
        (
            "paths lattice (0,0) -> (168,168)",
            "paths lattice (0,0) -> (169,169)",
        ),
    ];
    for (within, beyond) in sides {
        let ran = ways(&["--max-digits=100", "-e", within]);
        assert!(
            ran.status == 0 && (99..=100).contains(&ran.out.trim().len()),
            "{within}: {ran:?}"
        );
        ways(&["--max-digits=100", "-e", beyond])
            .failed(1, "101 digits")
            .failed(1, "--max-digits");
    }
}

#[test]
fn a_number_is_sized_before_it_is_computed() {
    piped("10^(10^8)").failed(1, "about 100000001 digits, and the limit is 100000000");
    // By Stirling's formula, (2^30)! has 9.23 thousand million digits.
    piped("(64^5)!").failed(1, "about 923");
}

#[test]
fn calls_nest_to_the_limit_and_no_further() {
    let count_down = "let f(n) = if n = 1 then 1 else 1 + f(n - 1)";
    ways(&["--max-depth=100", "-e", count_down, "-e", "f(100)"]).printed("100\n");
    ways(&["--max-depth=100", "-e", count_down, "-e", "f(101)"]).failed(1, "--max-depth");
    // An unoptimised build needs more memory for each call.
    ways(&["--max-memory=8G", "-e", count_down, "-e", "f(200000)"]).printed("200000\n");
    ways(&["--max-memory=8G", "-e", "let f(n) = f(n + 1); f(0)"])
        .failed(1, "200000")
        .failed(1, "--max-depth");
}

#[test]
fn brackets_operators_and_families_nest_to_200() {
    let nest = |before: &str, after: &str, levels| {
        format!("{}1{}", before.repeat(levels), after.repeat(levels))
    };
    for (before, after, levels) in [
        ("(", ")", 200),
        ("-", "", 200),
        ("abs(", ")", 200),
        ("(perm 1 limit ", ")", 100),
    ] {
        piped(nest(before, after, levels)).printed("1\n");
        piped(nest(before, after, levels + 1)).failed(1, "limit of 200");
    }
    piped(nest("1 + ", "", 99_999)).printed("100000\n");
}

#[test]
fn a_member_of_many_brackets_is_no_member() {
    piped(format!(
        "rank \"{}1{}\" in perm 3",
        "[".repeat(60_000),
        "]".repeat(60_000)
    ))
    .failed(1, "is not a member");
}

#[test]
fn a_short_order_of_many_items_needs_little_memory() {
    // The first members differ only in their last entry, which starts at 2000.
    ways(&[
        "--max-memory=100M",
        "-e",
        "(nth 1000 of perm 2000 of 200000000)[-1]",
    ])
    .printed("2999\n");
}

#[test]
fn huge_ranges_and_boards_cost_nothing_until_they_are_used() {
    let script = "let R = 1..10^30; size(R); choose 1 of R; 7 in R; paths king a4 -> d4 on 1000000000x1000000000";
    let huge = format!("1{}", "0".repeat(30));
    ways(&["--max-memory=20M", "-e", script]).printed(&format!("{huge}\n{huge}\ntrue\n7\n"));
}

#[test]
fn what_recursion_builds_nests_to_200_as_well() {
    let shapes = [
        ("1", "[f(n-1)]", "size(f(@))"),
        ("(perm 1)", "(f(n-1) where first > 0)", "f(@)"),
    ];
    for (least, next, query) in shapes {
        let script = |levels| {
            format!(
                "let f(n) = if n = 0 then {least} else {next}; {}",
                query.replace('@', levels)
            )
        };
        piped(script("200")).printed("1\n");
        piped(script("201")).failed(1, "limit of 200");
    }
    piped("let f(n) = if n = 0 then 1 else perm f(n-1); f(5000)").failed(1, "limit of 200");
}

#[test]
fn what_cannot_fit_is_refused_before_it_is_built() {
    let huge = [
        ("1..10^12", "--max-memory"),
        ("sorted(1..10^10)", "--max-memory"),
        ("[k in 1..10^10: k]", "--max-memory"),
        (
            "let f(n) = if n = 0 then 1 else [f(n-1), f(n-1)]; f(99)",
            "--max-memory",
        ),
        ("perm (perm 20)", "--max-memory"),
        ("nth 1 of perm 10^12", "--max-memory"),
        ("tilings dominoes on 100000x100000", "--max-memory"),
        ("9^9^9", "about 369693100 digits"),
        ("necklaces 10^9 of 3", "--max-digits"),
        ("groups 10^9", "--max-digits"),
        ("paths lattice (0,0) -> (10^9,10^9)", "--max-digits"),
        ("check perm 100", "too much to list"),
    ];
    for (query, words) in huge {
        let ran = piped(query);
        assert!(
            !ran.failed(1, words).err.contains("holding the values"),
            "{query} grew until it was stopped"
        );
    }
}

#[test]
fn each_fixed_limit_has_two_sides() {
    let divisions = |count| format!("perm 2 where first{} = 1", "/1".repeat(count));
    let bar = |length| format!("tilings \"{}\" on {length}x1", "#".repeat(length));
    let sides = [
        (
            "compositions 10^36 into 1",
            "compositions 10^36 + 1 into 1",
            "limited to 10^36",
        ),
        (
            "choose 1 of 10^36 - 1 where first = 1",
            "choose 1 of 10^36 where first = 1",
            "10^36 items",
        ),
        (
            "paths king a1 -> b1 on (10^18)x(2)",
            "paths king a1 -> b1 on (10^18 + 1)x(2)",
            "limit of 10^18",
        ),
        (
            "paths king (10^18,0) -> (10^18,1) on plane",
            "paths king (10^18 + 1,0) -> (0,0) on plane",
            "limit of 10^18",
        ),
        (
            "paths steps {(10^18,0)} (0,0) -> (10^18,0)",
            "paths steps {(10^18 + 1,0)} (0,0) -> (1,0)",
            "limit of 10^18",
        ),
        (
            "paths wazir a1 -> a1 on 2x1 in 10^6 moves",
            "paths wazir a1 -> b1 on 2x1 in 10^6 + 1 moves",
            "1,000,000",
        ),
        (
            "grids 1000000x1000 of 1",
            "grids 1000001x1000 of 1",
            "cells",
        ),
        (
            "venn 0 into {a, b, c, d, e, f, g, h}",
            "venn 0 into {a, b, c, d, e, f, g, h, i}",
            "8 sets",
        ),
        (&bar(100), &bar(101), "100 squares"),
        (&divisions(1000), &divisions(1001), "1000 divisions"),
    ];
    for (within, beyond, words) in sides {
        piped(within).printed("1\n");
        piped(beyond).failed(1, words);
    }
    piped("check perm 8").printed("counted 40320, listed 40320: they agree\n");
    piped("check perm 12").failed(1, "too much to list");
}

#[test]
fn each_limit_on_collections_and_conditions_has_two_sides() {
    let most = 10_u128.pow(36);
    assert_limit(
        "size({a: 1, a: @ - 1})",
        most,
        &most.to_string(),
        "copies of one item",
    );
    let recursion = "let f(n) = if n = 0 then 1 else count(perm 1 where f(n - first) = 1); f(@)";
    assert_limit(recursion, 2000, "1", "limit of 2000");
    let dependent = "prob tuples a in 1..@, b in {a}, z in {0: 0.5, 1: 0.5} where z = 0";
    assert_limit(dependent, 2000, "1/2", "depend on one another");
    let removals = |count: u128| {
        let rest = " - first".repeat(count as usize);
        format!("perm 2 where size(it{rest}) = 1")
    };
    assert_limit_of(removals, 200, "2", "200 times");
    // Each level doubles the tokens.
    let shared = |levels: u128| {
        let openings = "[a, b in ".repeat(levels as usize);
        let closings = ": 1]".repeat(levels as usize);
        format!("size({openings}{{}}{closings})")
    };
    assert_limit_of(shared, 16, "0", "1000000 tokens");
}

#[test]
fn each_limit_on_boards_and_graphs_has_two_sides() {
    assert_limit("place @ rooks", u64::MAX.into(), "0", "below 2^64");
    assert_limit("degree(path(@), 1)", 1_000_000, "1", "1,000,000 vertices");
    assert_limit(
        "degree(complete(1000, @), 1)",
        2000,
        "2000",
        "2,000,000 edges",
    );
    // A bar of 100 squares lies two ways.
    let bar = "#".repeat(100);
    let colours = |count: u128| {
        let tiles = (0..count)
            .map(|colour| format!("c{colour}: '{bar}'"))
            .join(", ");
        format!("tilings {{{tiles}}} on 1x1")
    };
    assert_limit_of(colours, 300, "0", "60000 squares");
    // OEIS A027624.
    piped("subsets hypercube(4) where independent").printed("743\n");
    piped("subsets hypercube(9) where independent").failed(1, "too wide to sweep");
}

#[test]
fn each_limit_on_sequences_and_series_has_two_sides() {
    let proved = "n    # proved for n >= 2147483647";
    assert_limit(
        "formula n for n in @..",
        (1 << 31) - 1,
        proved,
        "below 2^31",
    );
    assert!(written("plain", "formula a + d for a, b, c, d").starts_with("a + d "));
    piped("formula a + d for a, b, c, d, e").failed(1, "at most 4 names");
    assert_limit("coeff x^@ of 1/(1 - x)", (1 << 63) - 1, "1", "below 2^63");
    assert_limit("coeff x^@ of x^@", 1_000_000_000, "1", "at most 1000000000");
    assert_limit(
        "coeff x^@ of exp(exp(x^@) - 1)",
        100_000,
        "1",
        "100000 powers",
    );
    // Each term is two parts.
    assert_limit(
        "coeff x of sum(k in 1..@: x)",
        499_999,
        "499999",
        "1000000 parts",
    );
    let calls = "let f(n, x) = if n = 1 then x else f(n - 1, x); coeff x of f(@, x)";
    assert_limit(calls, 200, "1", "200 deep");
    let roots = |count: u128| {
        let primes = [2, 3, 5, 7, 11, 13, 17, 19, 23].iter().take(count as usize);
        let sum = primes.map(|prime| format!("sqrt({prime})")).join(" + ");
        format!("floor(1 / ({sum}))")
    };
    assert_limit_of(roots, 8, "0", "at most 8 independent");
}

/// The work at these limits takes too long for a test, so it only has to begin.
#[test]
fn work_at_a_far_limit_is_begun_and_past_it_refused() {
    let limits: [(&str, u64, &str); 3] = [
        ("partitions @", 10_000_000_000, "up to 10^10"),
        ("{x in 1..@: isqrt(x) = x}", 1_000_000_000, "10^9 items"),
        ("coeff x^@ of exp(x)", 10_000_000, "term 10000000"),
    ];
    for (query, limit, refusal) in limits {
        let sized = |size: u64| query.replace('@', &size.to_string());
        ways(&["--timeout=0.3", "-e", &sized(limit)]).failed(1, "time limit");
        piped(sized(limit + 1)).failed(1, refusal);
    }
}

#[test]
fn each_limit_on_flags_and_files_has_two_sides() {
    ways(&["--threads=1024", "-e", "1"]).printed("1\n");
    ways(&["--threads=1025", "-e", "1"]).failed(2, "from 1 to 1024");
    assert_eq!(ways(&["lessons", "--max-memory=1M"]).status, 0);
    ways(&["--max-memory=1023K", "-e", "1"]).failed(2, "at least 1M");

    let using_a_command = |times| {
        let folder = folder_with(format!("\\def\\a{{x}}\n\n${}y$", "\\a ".repeat(times)));
        ways_in(folder.path(), &["handout", "sheet.md", "-o", "-"])
    };
    assert_eq!(using_a_command(1000).err, "");
    using_a_command(1001).failed(0, "shown as it is typed");

    let under_titles = |rows| {
        let folder = folder_with("Words");
        let students = (0..20).map(|id| format!("{id},Ann {id}\n")).join("");
        let roster = format!("{}id,name\n{students}", "Class 4B\n".repeat(rows));
        fs::write(folder.path().join("class.csv"), roster).unwrap();
        ways_in(
            folder.path(),
            &["handout", "sheet.md", "--roster=class.csv"],
        )
    };
    under_titles(10).failed(0, "wrote 20 pages");
    under_titles(11).failed(2, "--column");
}

#[test]
fn a_picture_or_trace_is_cut_just_past_its_limit_and_says_so() {
    let sides = [
        (
            "show n for n in 1..200",
            "show n for n in 1..201",
            "first 200 bars",
        ),
        (
            "show perm 9 limit 200",
            "show perm 9 limit 201",
            "first 200 of 201",
        ),
        (
            "show a for a in 1..50, b in 1..50",
            "show a for a in 1..41, b in 1..61",
            "first 2500 entries",
        ),
        ("show path(150)", "show path(151)", "A graph is drawn if"),
        (
            "show complete(20, 30)",
            "show complete(21, 29)",
            "A graph is drawn if",
        ),
        (
            "trace words 200 of 1 limit 1",
            "trace words 201 of 1 limit 1",
            "only 200 choices",
        ),
        (
            "trace perm 9 limit 900",
            "trace perm 9 limit 2000",
            "stops at 5000 lines",
        ),
    ];
    for (within, beyond, words) in sides {
        assert!(!written("plain", within).contains(words), "{within}");
        assert!(written("plain", beyond).contains(words), "{beyond}");
    }
}
