//! The tree that each text gives.

use itertools::Itertools;

use super::{check, errors, outline, parse};
use crate::builtins;
use crate::syntax::tree::{ExprKind, StatementKind, Verb};

fn reads(rows: &[(&str, &str)]) {
    check(rows, |source| {
        let messages = errors(source)
            .into_iter()
            .map(|problem| problem.message.clone());
        parse(source)
            .statements
            .iter()
            .map(outline::statement)
            .chain(messages)
            .join("; ")
    });
}

#[test]
fn statements() {
    reads(&[
        ("", ""),
        (" ;; # nothing\n\n", ""),
        ("1; 2\n3\r\n4\r5", "1; 2; 3; 4; 5"),
        (
            "let f(n, k) = n; let g() = 1; LET x = 2",
            "let f(n, k) = n; let g() = 1; let x = 2",
        ),
        (
            "assert n = k for n in 0..5, k in 0..n",
            "assert <n = k> for n in <0..5>, k in <0..n>",
        ),
        (
            "a for a, b in 3, (c, (d, e)) in L",
            "a for a in 3, b in 3, (c, (d, e)) in L",
        ),
        ("1 + # more\n\n2\n-3", "<1 + 2>; <-3>"),
        ("[1\n, 2\n]\n(3)", "[1, 2]; (3)"),
        ("F where\nx or\ny", "<given F where:<x or y>>"),
        ("{a,\nlet,\nassert}", "{a, let, assert}"),
        ("5 choose\n2", "<5 Choose 2>"),
        ("let choose = 1\nchoose\n2", "let choose = 1; choose; 2"),
    ]);
}

#[test]
fn precedence() {
    reads(&[
        (
            "a implies b implies c or d and not e",
            "<a implies <b implies <c or <d and <not e>>>>>",
        ),
        ("if a then b else c implies d", "<if a b <c implies d>>"),
        ("1 + if a then 2 else 3 + 4", "<1 + <if a 2 <3 + 4>>>"),
        ("not 7 divides n", "<not <7 Divides n>>"),
        (
            "1 <= x < 5 != y not in S",
            "<1 AtMost x Less 5 NotEqual y NotIn S>",
        ),
        ("x in 1..n+1", "<x In <1..<n + 1>>>"),
        (
            "1 - 2 + 3 * 4 / 5 mod 6 % 7",
            "<1 - 2 + <3 * 4 / 5 Mod 6 Mod 7>>",
        ),
        ("5 choose 2 * 3 + 1", "<<5 Choose 2 * 3> + 1>"),
        (
            "-3^2; 2^-1; 2^3^4; -10!",
            "<-<3^2>>; <2^<-1>>; <2^<3^4>>; <-<10!>>",
        ),
        (
            "3!!; (3!)!; L[1][-1]!^2",
            "<3!!>; <(<3!>)!>; <<<<L[1]>[<-1>]>!>^2>",
        ),
    ]);
}

#[test]
fn unwritten_products() {
    reads(&[
        (
            "2x + 3y; 2(n+1); 1/2k; 8 choose 2k",
            "<<2 * x> + <3 * y>>; <2 * (<n + 1>)>; <1 / <2 * k>>; <8 Choose <2 * k>>",
        ),
        ("2k^2; 2^3k; -2k", "<2 * <k^2>>; <2^<3 * k>>; <-<2 * k>>"),
        (
            "(a)(b)c; (a)2; C(5,2)C(4,1)",
            "<(a) * (b) * c>; <(a) * 2>; <C(5, 2) * C(4, 1)>",
        ),
        ("n!/(k!(j)!)", "<<n!> / (<<k!> * <(j)!>>)>"),
        ("4! 4! (2)!k", "<<4!> * <4!> * <(2)!> * k>"),
        (
            "5mod(3); (n)choose(k); (a)implies(b)",
            "<5 Mod (3)>; <(n) Choose (k)>; <(a) implies (b)>",
        ),
        ("2choose(4, 2)", "<2 * choose(4, 2)>"),
    ]);
}

#[test]
fn literals() {
    reads(&[
        ("1_000; 0.25; 3.50; 007; TRUE", "1000; 1/4; 7/2; 7; <true>"),
        (
            "123456789012345678901234567890",
            "123456789012345678901234567890",
        ),
        ("“a 'b”; ‘c’; '#;'", "'a 'b'; 'c'; '#;'"),
        ("Zoe\u{308}; 'e\u{301}'", "Zoë; 'é'"),
        (
            "[2C, AC, 2c, 2C(4, 2)]",
            "[<card 2C>, AC, <2 * c>, <2 * C(4, 2)>]",
        ),
        (
            "let H = 1; 2H; 2S for S in 3",
            "let H = 1; <2 * H>; <2 * S> for S in 3",
        ),
        ("max(1,000)", "max(1, 0)"),
    ]);
}

#[test]
fn collections() {
    reads(&[
        ("{}; []; (1, 2)", "{}; []; (1, 2)"),
        (
            "{a: 3, b: n identical, c: 4 distinct, 1..3}",
            "{a: 3 Unsaid, b: n Identical, c: 4 Distinct, <1..3>}",
        ),
        (
            "{on, off, in, not: 2, true}",
            "{on, off, in, not: 2 Unsaid, true}",
        ),
        (
            "{x in 1..50: x > 3}",
            "<filter x in <1..50>: <x Greater 3>>",
        ),
        ("[x in L, (a, b) in M: a]", "<each x in L, (a, b) in M: a>"),
        (
            "all(a, b in S: a); Sum(k in 4: perm k)",
            "<all over a in S, b in S: a>; <Sum over k in 4: <perm k>>",
        ),
        (
            "count(vowels, L); f(x in S)",
            "count(vowels, L); f(<x In S>)",
        ),
    ]);
}

#[test]
fn families() {
    reads(&[
        (
            "perm 1..n+1; Permutations 2 of S",
            "<perm <1..<n + 1>>>; <perm k:2 S>",
        ),
        ("combinations 2 of 3 with repeats", "<choose 2 3 repeats>"),
        (
            "subsets S; words 1..2 of S; coins 3; numbers 1..9",
            "<subsets S>; <words <1..2> S>; <coins 3>; <numbers <1..9>>",
        ),
        (
            "dice 3d6; dice 2D20; dice (n)d(k); dice 2d of 6",
            "<dice 3 6>; <dice 2 20>; <dice (n) (k)>; <dice <2 * d> 6>",
        ),
        (
            "functions A -> B; functions A to B",
            "<functions A B>; <functions A B>",
        ),
        (
            "necklaces 4 of S; bracelets S",
            "<necklaces k:4 S>; <bracelets S>",
        ),
        (
            "tuples a, b in A, c in a..b",
            "<tuples a in A, b in A, c in <a..b>>",
        ),
        ("max(tuples a in A, b)", "max(<tuples a in A>, b)"),
        (
            "solutions x + 2y <= 10",
            "<solutions <x + <2 * y>> AtMost 10>",
        ),
        (
            "compositions 5 into 2; partitions 5; groups 8 into [5, 3]",
            "<compositions 5 into:2>; <partitions 5>; <groups 8 into:[5, 3]>",
        ),
        (
            "distribute 6 identical into 3; distribute 6 into 3 identical",
            "<distribute 6 alike 3>; <distribute 6 3 alike>",
        ),
        (
            "assert perm 4 = 24; assert solutions x = 3 = 1",
            "assert <<perm 4> = 24>; assert <<solutions x Equal 3> = 1>",
        ),
        ("2 * perm 3 where a = 1", "<2 * <perm 3 where:<a = 1>>>"),
    ]);
}

#[test]
fn clauses() {
    reads(&[
        (
            "perm S where a where b limit n skip 1",
            "<perm S where:a where:b skip:1 limit:n>",
        ),
        (
            "F limit 5; (F) where a; f(1) skip 2",
            "<given F limit:5>; <given (F) where:a>; <given f(1) skip:2>",
        ),
        (
            "F up to rotations; F up to reflection and rotation",
            "<given F Rotation>; <given F RotationAndReflection>",
        ),
        (
            "6 = F up to rotation and b",
            "<<6 = <given F Rotation>> and b>",
        ),
        (
            "F up to cube faces; F up to cube edges",
            "<given F CubeFaces>; <given F CubeEdges>",
        ),
        (
            "F up to symmetry; F up to symmetry of 2x3",
            "<given F Board>; <given F grid:2x3>",
        ),
        (
            "F up to [2, 1], [1, 2]; F up to earlier",
            "<given F generator:[2, 1] generator:[1, 2]>; <given F generator:earlier>",
        ),
        (
            "max(F up to [2, 1], 3)",
            "max(<given F generator:[2, 1]>, 3)",
        ),
    ]);
}

#[test]
fn boards() {
    reads(&[
        ("PATHS King A4->D4 ON 8X8", "<paths king A4 D4 8x8>"),
        (
            "paths king from a4 to d4 on 8 x 9",
            "<paths king a4 d4 8x9>",
        ),
        (
            "tilings dominoes on 8×9; tilings dominoes on (n)x(n+1)",
            "<tilings dominoes 8x9>; <tilings dominoes (n)x(<n + 1>)>",
        ),
        (
            "tilings dominoes on 2x(n); tilings dominoes on n x2",
            "<tilings dominoes 2x(n)>; <tilings dominoes nx2>",
        ),
        (
            "paths rook a1 -> b2 in 1 move via c1, c2 avoid c3..e5 on plane",
            "<paths rook a1 b2 Plane avoid:<c3..e5> via:c1 via:c2 in:1>",
        ),
        (
            "paths leaper(1, 3) anywhere -> (1, 2) within n moves",
            "<paths leap:1 leap:3 Anywhere (1, 2) within:n>",
        ),
        (
            "paths steps {(1,0)} (0,0) -> b any length",
            "<paths steps:{(1, 0)} (0, 0) b Any>",
        ),
        (
            "max(paths king a -> b via c, d, perm 3)",
            "max(<paths king a b via:c via:d>, <perm 3>)",
        ),
        (
            "tours knight closed on 3x4 from a1",
            "<tours knight from:a1 3x4 closed>",
        ),
        (
            "place kings; place n + 1 Queens avoid a1, b2",
            "<place kings>; <place n:<n + 1> queens avoid:a1 avoid:b2>",
        ),
        (
            "place kings - 1 kings for kings in 3",
            "<place n:<kings - 1> kings> for kings in 3",
        ),
        (
            "place kings kings for kings in 3",
            "<place n:kings kings> for kings in 3",
        ),
    ]);
}

#[test]
fn verbs() {
    reads(&[
        (
            "list F where a; count perm 9 limit 20",
            "<list <given F where:a>>; <count <perm 9 limit:20>>",
        ),
        ("rank nth 3 of F in perm 4", "<rank <nth 3 F> <perm 4>>"),
        (
            "sample perm 3 of 5; sample n of F seed 1",
            "<sample <perm k:3 5>>; <sample n:n F seed:1>",
        ),
        (
            "prob F where a; prob coins 2 where a where b given c",
            "<prob F a>; <prob <coins 2 where:a> b given:c>",
        ),
        ("prob(F where a)", "<prob F a>"),
        ("prob (F limit 3) where a", "<prob (<given F limit:3>) a>"),
        (
            "F by a; count F where a by b",
            "<by F a>; <by <given F where:a> b>",
        ),
        (
            "prob F where a by b; prob F given c by b",
            "<prob-by <given F where:a> b>; <prob-by F b given:c>",
        ),
        (
            "mean max - min of F; variance count(red) of F",
            "<mean <max - min> F>; <variance count(red) F>",
        ),
        (
            "explain check F by a; show trace F",
            "<explain <check <by F a>>>; <show <trace F>>",
        ),
    ]);
}

#[test]
fn keywords_or_names() {
    reads(&[
        (
            "F where distinct = 3 or distinct - 1 = distinct -1",
            "<given F where:<<distinct = 3> or <<distinct - 1> = <distinct - 1>>>>",
        ),
        (
            "F by distinct choose 2; mean distinct of F",
            "<by F <distinct Choose 2>>; <mean distinct F>",
        ),
        (
            "F where (distinct -x of G) = 1",
            "<given F where:<(<distinct <-x> G>) = 1>>",
        ),
        (
            "distinct distinct of F; distinct(a + b) of F",
            "<distinct distinct F>; <distinct (<a + b>) F>",
        ),
        (
            "mean distinct(it) of F; distinct(L)",
            "<mean distinct(it) F>; distinct(L)",
        ),
        (
            "count(F); count (F); count -5..5; count - 5",
            "count(F); <count (F)>; <count <<-5>..5>>; <count - 5>",
        ),
        (
            "choose -1 of 5; choose(k) of 5; nth choose(5, 2) of F",
            "<choose <-1> 5>; <choose (k) 5>; <nth choose(5, 2) F>",
        ),
        (
            "perm(3); list choose 2 of 4; steps[i]",
            "<perm (3)>; <list <choose 2 4>>; <steps[i]>",
        ),
        (
            "{list, perm}; x in place; list not in S",
            "{list, perm}; <x In place>; <list NotIn S>",
        ),
        (
            "sample F where a = distinct seed 1",
            "<sample <given F where:<a = distinct>> seed:1>",
        ),
        (
            "tuples seed in {square}, tour in 6",
            "<tuples seed in {square}, tour in 6>",
        ),
        (
            "solutions both + none = 3",
            "<solutions <both + none> Equal 3>",
        ),
        (
            "solutions 2C + coins = 3 where coins -1 = 2C",
            "<solutions <<2 * C> + coins> Equal 3 where:<<coins - 1> = <2 * C>>>",
        ),
        (
            "distribute 5 into {list, D} where list -1 = 2D",
            "<distribute 5 {list, D} where:<<list - 1> = <2 * D>>>",
        ),
        (
            "let perm = perm 3; perm[1]; perm -1",
            "let perm = <perm 3>; <perm[1]>; <perm - 1>",
        ),
        (
            "let list(n) = list(n); let f(perm) = perm[1]; perm[1]",
            "let list(n) = list(n); let f(perm) = <perm[1]>; <perm [1]>",
        ),
        (
            "perm[1] for perm in perm[2]",
            "<perm[1]> for perm in <perm [2]>",
        ),
        (
            "sum(perm in L: perm[1]) + perm[1]",
            "<<sum over perm in L: <perm[1]>> + <perm [1]>>",
        ),
        ("let Perm = 1; perm 3", "let Perm = 1; <perm 3>"),
    ]);
}

#[test]
fn spans_cover_what_was_written() {
    let source = "\u{feff}prob perm “é” up to rotation where a ≠ 1 where (b) # why";
    let statements = parse(source).statements;
    let quote = |span: crate::diagnostic::Span| &source[span.start..span.end];
    let StatementKind::Query { query, .. } = &statements[0].kind else {
        panic!("not a query")
    };
    let ExprKind::Verb(verb) = &query.kind else {
        panic!("not a verb")
    };
    let Verb::Prob { family, event, .. } = &**verb else {
        panic!("not a probability")
    };
    let ExprKind::Family(parts) = &family.kind else {
        panic!("not a family")
    };
    assert_eq!(
        quote(statements[0].span),
        "prob perm “é” up to rotation where a ≠ 1 where (b)"
    );
    assert_eq!(quote(family.span), "perm “é” up to rotation where a ≠ 1");
    assert_eq!(quote(parts.base_span), "perm “é”");
    assert_eq!(quote(event.span), "(b)");
}

#[test]
fn every_example_of_a_builtin_parses_without_a_warning() {
    for row in builtins::all() {
        assert_eq!(parse(row.example).problems, [], "{}", row.example);
    }
}
