//! `ways handout`.

use std::fs;

use tempfile::TempDir;

use crate::documents::AWKWARD;
use crate::run::{savings, ways, ways_in};

/// Each answer is a number or a word that the questions do not hold.
const SHEET: &str = r#"# Words

<!-- The first is 34650. -->

```ways
let word = "MISSISSIPPI"
# How many orders?
perm word    # => 34650
perm word where not contains("SS")    # only 7350
assert (perm 8) = 40320
explain perm word
# That was 34650 again.
```

1. In a list:

   ```ways
   show paths king a1 -> h1
   list perm "TEA"
   trace perm "TEA"
   perm 7 by fixed
   ```
"#;
const ANSWERS: [&str; 5] = ["34650", "7350", "127", "ATE", "1854"];

pub fn folder_with(markdown: impl AsRef<[u8]>) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("sheet.md"), markdown).unwrap();
    folder
}

#[track_caller]
pub fn page(markdown: impl AsRef<[u8]>, flags: &[&str]) -> String {
    let ran = ways_in(
        folder_with(markdown).path(),
        &[&["handout", "sheet.md", "-o", "-"], flags].concat(),
    );
    assert_eq!((ran.status, ran.err.as_str()), (0, ""));
    ran.out
}

#[test]
fn the_teacher_has_every_answer_in_one_page_that_loads_nothing() {
    let page = page(SHEET, &[]);
    for part in ANSWERS
        .iter()
        .chain(&["<title>Words</title>", "<svg", "<table>", "Method"])
    {
        assert!(page.contains(part), "no {part}");
    }
    for part in ["://", "<script", "<link", "url(", "@import"] {
        assert!(!page.contains(part), "{part}");
    }
}

#[test]
fn the_students_have_every_question_and_no_answer_in_the_source() {
    let page = page(SHEET, &["--hide-answers"]);
    for part in ANSWERS
        .iter()
        .chain(&["40320", "<svg", "<table>", "Method"])
    {
        assert!(!page.contains(part), "{part}");
    }
    assert!(
        page.contains("# How many orders?\nperm word<")
            && page.contains("show paths king a1 -&gt; h1")
    );
    assert_eq!(page.matches("class=\"blank").count(), 7);
}

#[test]
fn the_two_copies_are_written_side_by_side() {
    let folder = folder_with(SHEET);
    ways_in(folder.path(), &["handout", "sheet.md"]).failed(0, "wrote sheet.html");
    ways_in(folder.path(), &["handout", "sheet.md", "--hide-answers"])
        .failed(0, "wrote sheet-students.html");
    let has_answer = |name| {
        fs::read_to_string(folder.path().join(name))
            .unwrap()
            .contains("34650")
    };
    assert!(has_answer("sheet.html") && !has_answer("sheet-students.html"));
}

#[test]
fn an_error_names_the_line_of_the_markdown_and_leaves_an_earlier_page_intact() {
    let mistakes = [
        "```ways\n1/0\n```",
        "```ways\n2 +\n```\n```ways\n3\n```",
        "> ```ways\n> perm kign\n",
        "\n![](no.png)",
    ];
    for (mistake, flags) in mistakes
        .iter()
        .flat_map(|mistake| [(mistake, &[][..]), (mistake, &["--hide-answers"])])
    {
        let folder = folder_with(format!("# Café\n\n```ways\n1\n```\n\n{mistake}"));
        fs::write(folder.path().join("page.html"), "earlier").unwrap();
        ways_in(
            folder.path(),
            &[&["handout", "sheet.md", "-o", "page.html"], flags].concat(),
        )
        .failed(1, "sheet.md:8:");
        assert_eq!(
            fs::read_to_string(folder.path().join("page.html")).unwrap(),
            "earlier"
        );
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    }
}

#[test]
fn a_page_that_cannot_be_written_is_named_and_the_markdown_is_never_replaced() {
    let folder = folder_with("Words");
    ways_in(
        folder.path(),
        &["handout", "sheet.md", "-o", "no/page.html"],
    )
    .failed(2, "cannot write no/page.html");
    ways_in(folder.path(), &["handout", "sheet.md", "-o", "./sheet.md"]).failed(2, "would replace");
    assert_eq!(
        fs::read_to_string(folder.path().join("sheet.md")).unwrap(),
        "Words"
    );
}

#[test]
fn text_from_queries_stays_text() {
    for flags in [&[][..], &["--hide-answers"]] {
        let page = page(
            format!("<script>1</script>\n\n```ways\n{AWKWARD}```"),
            flags,
        );
        assert!(page.contains("&lt;b&gt;&amp;_$"));
        assert!(!page.contains("<b>") && !page.contains("&_") && !page.contains("<script"));
    }
}

#[test]
fn control_characters_in_prose_get_stand_ins() {
    let page = page("\u{1b}[32mgreen `\u{7}`", &[]);
    assert!(
        page.contains("␛[32mgreen") && !page.contains(['\u{1b}', '\u{7}']),
        "{page}"
    );
}

#[test]
fn an_image_is_embedded() {
    let folder = folder_with("![a dot](my%20dot.svg)");
    fs::write(folder.path().join("my dot.svg"), "<svg/>").unwrap();
    let page = ways_in(folder.path(), &["handout", "sheet.md", "-o", "-"]).out;
    assert!(
        page.contains("src=\"data:image/svg+xml;base64,PHN2Zy8+\""),
        "{page}"
    );
}

#[test]
fn the_page_is_the_same_however_the_markdown_was_saved() {
    let clean = page("# Café\n\n```ways\nlet é = 3\nperm é\n```\n", &[]);
    for bytes in savings(&[
        "#\u{a0}Cafe\u{301} ",
        "",
        "",
        "```ways ",
        "let é = 3\t",
        "",
        "\tperm e\u{301}",
        "```",
    ]) {
        assert_eq!(page(bytes, &[]), clean);
    }
}

#[test]
fn every_lesson_makes_a_handout() {
    for number in 1..=6 {
        let page = page(ways(&["lesson", &number.to_string(), "--source"]).out, &[]);
        assert!(
            page.contains("<svg") && page.contains("<h2>Exercises</h2>"),
            "{number}"
        );
    }
}

#[test]
fn a_script_makes_a_handout_too() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("talk.ways"), "# Orders?\nperm 8").unwrap();
    let page = ways_in(folder.path(), &["handout", "talk.ways", "-o", "-"]).out;
    assert!(page.contains("# Orders?\nperm 8") && page.contains("40320"));
}
