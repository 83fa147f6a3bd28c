//! Markdown as teachers write it: formulas, HTML, and the ways to mark a solution.

use crate::handouts::{folder_with, page};
use crate::run::{Ran, ways_in};

fn handout(markdown: &str) -> Ran {
    let folder = folder_with(markdown);
    ways_in(folder.path(), &["handout", "sheet.md", "-o", "-"])
}

/// The teacher's page without its head.
#[track_caller]
fn body(markdown: &str) -> String {
    let page = page(markdown, &[]);
    page.split_once("<body>").unwrap().1.to_owned()
}

#[track_caller]
fn assert_gives(markdown: &str, part: &str) {
    let body = body(markdown);
    assert!(body.contains(part), "no {part} for {markdown} in {body}");
}

#[test]
fn a_formula_in_any_notation_becomes_mathml() {
    for formula in [
        "$x^2$",
        "$$x^2$$",
        "$$\nx^2\n$$",
        "$$\na\n\n+ x^2\n$$",
        r"\(x^2\)",
        r"$1 \text{ if $x^2$ is \$1}$",
        r"\[x^2\]",
        "$`x^2`$",
        "```math\nx^2\n```",
        "\\begin{align*}\ny &= x^2 \\\\\n- z &= 1\n\\end{align*}",
        "> $$\n> x^2\n> $$",
        "| a |\n|---|\n| $|x^2|$ |",
        r"$$\begin{split} y &= x^2 \end{split} \tag{1}$$",
        r"$\sum_{\substack{a \\ b}} \boxed{x^2} \mbox{ for all}$",
        r"\newcommand{\sq}[1]{#1^2} \def\xx{\sq x} So $\xx$",
        "$$\\newcommand\\sq[1]{#1^2}$$\n\n$\\sq{x}$",
    ] {
        assert_gives(formula, "<msup><mi>x</mi><mn>2</mn></msup>");
    }
}

#[test]
fn markdown_does_not_touch_a_formula() {
    let body = body("$a*b*c$ and $x_1 + y_1$");
    assert_eq!(body.matches(['*', '∗']).count(), 2, "{body}");
    assert!(!body.contains("<em>") && body.matches("<msub>").count() == 2);
}

#[test]
fn prices_and_code_stay_text() {
    for text in ["$5 and $12", "from $5 to $12.", "$5-$12", "5$ or 12$"] {
        assert_gives(text, text);
    }
    assert_gives(r"\$x\$", "$x$");
    assert_gives("`$x$`", "<code>$x$</code>");
}

#[test]
fn a_formula_that_cannot_be_read_is_shown_as_typed_with_its_line() {
    for formula in [
        r"$a*b*\nosuch$",
        r"$\frac{1$",
        r"$\loop$",
        r"$\text{if $x$}\nosuch$",
    ] {
        let ran = handout(&format!("\\def\\loop{{\\loop}}\n\n{formula}"));
        assert!(ran.failed(0, "sheet.md:3:1").out.contains(formula));
    }
}

#[test]
fn a_formula_may_be_as_long_and_deep_as_the_limit() {
    let nested = |depth| format!("${}x{}$", "{".repeat(depth), "}".repeat(depth));
    assert_gives(&nested(3999), "<mi>x</mi>");
    handout(&nested(4000)).failed(0, "longer than 8000 bytes");
}

#[test]
fn a_value_stands_in_prose_and_in_a_formula() {
    let bound = |text: &str| format!("```ways hidden\nlet n = 12\n```\n\n{text}");
    assert_gives(&bound("Take `{ways} n + 1`."), "Take 13.");
    assert_gives(&bound("It costs $`{ways} n` or $5."), "costs $12 or $5.");
    assert_gives(
        &bound("$2^`{ways} n`$"),
        "<msup><mn>2</mn><mn>12</mn></msup>",
    );
    assert_gives(
        &bound("`{ways} 1/n`"),
        "<mfrac><mn>1</mn><mn>12</mn></mfrac>",
    );
    assert_gives(&bound("$`{ways} -n`^2$"), "<mn>12</mn><mo>)</mo>");
    assert_gives("`{ways} \"<b>\"`", "&lt;b&gt;");
    handout("`{ways} list perm 2`").failed(1, "only a single value");
}

#[test]
fn our_own_formulas_are_typeset() {
    assert_gives("```ways\nexplain perm \"BANANA\"\n```", "<mfrac>");
    assert_gives("```ways\nexplain choose 2 of 5\n```", "linethickness=\"0\"");
    assert_gives("```ways\nexplain words 3 of 5\n```", "<msup>");
}

#[test]
fn ordinary_html_footnotes_and_tasks_pass() {
    for html in [
        "<details><summary>Hint</summary>Think.</details>",
        "2<sup>10</sup><br>",
        "<table><tbody><tr><td colspan=\"2\">1</td></tr></tbody></table>",
    ] {
        assert_gives(html, html);
    }
    assert_gives("perm <n> is", "perm &lt;n&gt; is");
    assert_gives("See[^a].\n\n[^a]: A note.", "<p>A note.</p>");
    assert_gives("- [x] done", "checked");
    assert_gives("> [!TIP]\n> Think.", "<b class=\"callout\">tip</b>");
    assert_gives("## Sets {#sets .unnumbered}", "<h2>Sets</h2>");
    assert_gives("## Subsets of {1, 2}", "<h2>Subsets of {1, 2}</h2>");
    assert_gives("(a) One\n(b) Two", "(a) One\n<br>(b) Two");
    assert_gives("One\n\n\\newpage\n\nTwo", "page-break");
}

#[test]
fn scripts_and_handlers_never_pass() {
    let body = body(
        "<script>run()</script>\n\n<p onclick=\"run()\">a</p>\n\n[b](javascript:run())\n\n\
         <iframe src=\"c.html\"></iframe>\n\n<svg onload=\"run()\"></svg>\n\n\
         <a href=\"data:text/html,run()\">d</a>",
    );
    assert!(
        !body.contains("run()") && !body.contains("iframe"),
        "{body}"
    );
}

#[test]
fn front_matter_counts_only_at_the_top() {
    let page = page(
        "---\ntitle: Week 4\nauthor: Maths\ndate: 4. May\n---\n\nOne\n\n---\nNote: two\n\n---\n\nThree",
        &[],
    );
    for part in [
        "<title>Week 4",
        "<h1>Week 4",
        "Maths",
        "4. May",
        "Note: two",
        "Three",
    ] {
        assert!(page.contains(part), "no {part}");
    }
    assert_gives(
        "---\ntitle: Sheet #4: sets\nodd: [\n---",
        "<h1>Sheet #4: sets</h1>",
    );
    assert_gives("---\nauthor:\n- name: A\n- 'B'\n---", "A, B");
    assert_gives("---\n\nOne\n\n---\n\nTwo", "One");
}

#[test]
fn no_way_of_writing_an_answer_reaches_the_students() {
    for secret in [
        "```ways answer\nperm 8\n```",
        "```{.ways .answer}\n# Use 40320\nperm 8\n```",
        "```{ways}\n8!    # => 40320\n```",
        "```{.ways}\n8!\n# => 40320\n```",
        "::: solution\n40320\n:::",
        ":::{.solution}\n::: note\nFirst\n:::\n40320\n:::",
        "::: {.callout-tip title=\"Solution\"}\n$8! = 40320$\n:::",
        "1. Count.\n\n   ::: solution\n   `{ways} perm 8`\n   :::",
        "> ::: solution\n> ```ways\n> perm 8\n> ```\n> :::",
        "::: solution\n# It is 40320\n:::",
        "::: solution\nSee[^a].\n:::\n\n[^a]: 40320",
        "<div class=\"solution\">\n\n<div>First</div>\n\nSee[^a].\n\n</div>\n\n[^a]: 40320",
        "<details><summary><b>Show the answer</b></summary>\n\n40320<br>\n\n</details>",
        "> [!solution]- Click\n> First\n>\n> 40320",
    ] {
        let sheet = format!("Before\n\n{secret}\n\nAfter");
        assert!(page(&sheet, &[]).contains("40320"), "{secret}");
        let copy = page(&sheet, &["--hide-answers"]);
        assert!(!copy.contains("40320") && !copy.contains("perm"), "{copy}");
        assert!(copy.contains("Before") && copy.contains("After"), "{copy}");
    }
    for unseen in [
        "```ways hidden\n8!\n```",
        "<!-- 40320 -->",
        "A %%40320%%",
        "%%\nA\n\n40320\n%%",
    ] {
        assert!(!page(unseen, &[]).contains("40320"), "{unseen}");
    }
}

#[test]
fn a_slip_that_would_show_an_answer_is_an_error() {
    for (sheet, words) in [
        ("```ways anwser\n8!\n```", "ways answer"),
        ("::: soluton\n40320\n:::", "::: solution"),
        ("::: solution\n40320", "never closed"),
        ("Solution\n40320\n:::", "closes nothing"),
        (
            "<details>\n```ways answer\n8!\n```\n</details>",
            "empty line",
        ),
        ("Count.\n\n    ```ways answer\n    8!\n    ```", "indented"),
    ] {
        assert_eq!(handout(sheet).failed(1, words).out, "");
    }
}
