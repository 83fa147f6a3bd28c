//! `--format markdown`, `latex` and `svg`.

use pulldown_cmark::{Event, Options, Parser};

use crate::run::{ways, written};

const SHEET: &str =
    "let n = 3; perm n; 1/6; list perm 2; coins 2 by count(H); show paths lattice (0,0) -> (1,1)";

/// Every way for an item to reach a page.
pub const AWKWARD: &str = r#"let S = {"<b>&_$", x}
perm S
nth 1 of perm S
list perm S
perm S by first
show perm S by first
show necklaces 3 of S
show grids 2x1 of S
trace perm S where first != "<b>&_$"
explain perm S where first = "<b>&_$"
"#;

#[test]
fn each_format_writes_a_whole_document() {
    for format in ["markdown", "latex", "svg"] {
        insta::assert_snapshot!(format, written(format, SHEET));
    }
}

#[test]
fn grids_tiles_and_diagrams_are_drawn() {
    let script = "show nth 2 of grids 2x1 of 2; show tilings {red: \"##/#.\"} on 2x2 avoid a1; \
                  show nth 9 of venn 4 into {tea, coffee}";
    insta::assert_snapshot!(written("svg", script));
}

#[test]
fn an_item_stays_text_in_markdown() {
    let document = written("markdown", AWKWARD);
    let events: Vec<_> =
        Parser::new_ext(&document, Options::ENABLE_TABLES | Options::ENABLE_MATH).collect();
    let is_markup = |event: &Event| {
        matches!(
            event,
            Event::Html(_) | Event::InlineHtml(_) | Event::InlineMath(_)
        )
    };
    assert!(!events.iter().any(is_markup), "{document}");
    let words = events.iter().filter_map(|event| match event {
        Event::Text(text) | Event::Code(text) => Some(&**text),
        _ => None,
    });
    let words: String = words.collect();
    assert!(
        words.contains("<b>&_$ x")
            && words.matches("b>").count() == words.matches("<b>&_$").count(),
        "{words}"
    );
}

#[test]
fn an_item_stays_text_in_svg() {
    let image = written("svg", AWKWARD);
    assert!(
        image.contains("&lt;b&gt;&amp;_$ x") && !image.contains("<b") && !image.contains("&_"),
        "{image}"
    );
}

#[test]
fn an_item_stays_text_in_latex() {
    let document = written("latex", AWKWARD);
    assert!(
        document.contains(r"\textless{}b\textgreater{}\&\_\$ x"),
        "{document}"
    );
    assert!(!document.contains("<b") && !document.contains("&_") && !document.contains("_$"));
}

#[test]
fn latex_has_the_right_glyphs_and_breaks_long_numbers() {
    let document = written(
        "latex",
        "if 1 < 2 then \"a|b\" else 0\nn! for n in 1..100\n100!",
    );
    assert!(
        document.contains(r"1 \textless{} 2 then \textquotedbl{}a\textbar{}b\textquotedbl{}"),
        "{document}"
    );
    let runs_of_digits = document.split(|letter: char| !letter.is_ascii_digit());
    assert!(runs_of_digits.map(str::len).max() <= Some(30));
    assert!(document.contains("9332621544\\allowbreak\n3944152681\\allowbreak"));
}

#[test]
fn an_endless_listing_is_cut_and_says_so() {
    let document = written("markdown", "list perm 12");
    assert!(
        document.contains("Only the first 10000 of 479"),
        "{}",
        &document[document.len() - 200..]
    );
    assert!(!written("markdown", "perm 12 limit 10000").contains("Only"));
}

#[test]
fn a_statement_that_fails_is_left_out() {
    let ran = ways(&[
        "--format=markdown",
        "-e",
        "6 * 7",
        "-e",
        "1/(2 - n) for n in 1..3",
    ]);
    assert_eq!(
        ran.failed(1, "division by zero").out,
        "```ways\n6 * 7\n```\n\n**42**\n"
    );
}

#[test]
fn an_explanation_keeps_its_columns_in_svg() {
    let image = written("svg", "explain paths king a4 -> d4");
    let spaced: Vec<_> = image.lines().filter(|line| line.contains("  ")).collect();
    assert!(
        !spaced.is_empty()
            && spaced
                .iter()
                .all(|line| line.contains(r#"xml:space="preserve""#)),
        "{image}"
    );
}
