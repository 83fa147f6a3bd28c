//! `ways quiz`.

use std::fs::File;
use std::io::read_to_string;

use quick_xml::escape::unescape;

use crate::handouts::folder_with;
use crate::run::{Ran, ways_in};

const SHEET: &str = r#"# Sums & <sets>

```ways hidden
let n = random(4..6)
```

## Pairs

How many pairs have `{ways} n` people, if $1 < 2$?

```ways answer
choose 2 of n
```

::: solution
Shake hands.
:::

---

How many orders have 25?

```ways answer
perm 25
```

Three heads?

```ways answer
prob coins 3 where count(H) = 3
```
"#;
const FACTORIAL: &str = "15511210043330985984000000";

fn moodle(sheet: &str) -> Ran {
    let command = ["quiz", "sheet.md", "--to=moodle", "--variants=3", "-o", "-"];
    ways_in(folder_with(sheet).path(), &command)
}

/// What lies within each element of this name, from its attributes on. The XML must be well formed.
#[track_caller]
fn elements<'a>(xml: &'a str, name: &str) -> Vec<&'a str> {
    let mut reader = quick_xml::Reader::from_str(xml);
    let mut found = Vec::new();
    for (start, opening) in xml.match_indices(&format!("<{name}")) {
        let rest = &xml[start + opening.len()..];
        if rest.starts_with([' ', '>']) {
            found.push(rest.split_once(&format!("</{name}>")).unwrap().0);
        }
    }
    while reader.read_event().unwrap() != quick_xml::events::Event::Eof {}
    found
}

/// The text of the only element of this name.
fn text(xml: &str, name: &str) -> String {
    let start = xml.find(&format!("<{name}")).unwrap();
    let inside = xml[start..].split_once('>').unwrap().1;
    let inside = inside.split_once(&format!("</{name}>")).unwrap().0;
    unescape(inside).unwrap().into_owned()
}

#[test]
fn moodle_gets_each_different_variant_with_its_answer_and_feedback() {
    let xml = moodle(SHEET).out;
    let mut questions = elements(&xml, "question");
    questions.retain(|question| !question.contains("\"category\""));
    assert_eq!(questions.len(), 3 + 1 + 1);
    for (people, pairs) in [(4, 6), (5, 10), (6, 15)] {
        let words = format!("have {people} people");
        let question = questions.iter().find(|own| own.contains(&words)).unwrap();
        assert!(question.starts_with(" type=\"numerical\""));
        assert!(text(question, "answer").contains(&format!("<text>{pairs}</text>")));
        assert_eq!(text(question, "tolerance"), "0");
        let asked = text(question, "questiontext");
        assert!(asked.contains("<math") && !asked.contains("Shake") && !asked.contains("choose"));
        let feedback = text(question, "generalfeedback");
        assert!(feedback.contains("Shake hands.") && feedback.contains("Method"));
    }
    assert!(!questions[3].contains("pairs") && !questions[4].contains("orders have"));
}

#[test]
fn a_huge_integer_and_a_fraction_are_marked_as_text() {
    let xml = moodle(SHEET).out;
    let questions = elements(&xml, "question");
    for spellings in [
        &[FACTORIAL, "15,511,210,043,330,985,984,000,000"],
        &["1/8", "0.125"],
    ] {
        let [first, second] = spellings.map(|spelling| format!("<text>{spelling}</text>"));
        let question = questions.iter().find(|own| own.contains(&first)).unwrap();
        assert!(question.starts_with(" type=\"shortanswer\"") && question.contains(&second));
    }
    for (answer, kind) in [
        ("10^12 - 1", "numerical"),
        ("10^12", "shortanswer"),
        ("nth 2 of perm 3", "shortanswer"),
        ("list perm 2", "essay"),
    ] {
        let ran = moodle(&format!("Ask.\n\n```ways answer\n{answer}\n```"));
        assert!(ran.out.contains(&format!("type=\"{kind}\"")), "{ran:?}");
        assert_eq!(ran.err.contains("by hand"), kind == "essay");
    }
}

#[test]
fn a_qti_package_has_a_manifest_and_a_group_for_the_variants() {
    let folder = folder_with(SHEET);
    let command = ["quiz", "sheet.md", "--to", "qti", "--variants", "3"];
    ways_in(folder.path(), &command).failed(0, "wrote sheet.zip");
    let package = File::open(folder.path().join("sheet.zip")).unwrap();
    let mut package = zip::ZipArchive::new(package).unwrap();
    let mut read = |name| read_to_string(package.by_name(name).unwrap()).unwrap();
    assert!(elements(&read("imsmanifest.xml"), "resource")[0].contains("href=\"assessment.xml\""));

    let xml = read("assessment.xml");
    assert_eq!(elements(&xml, "selection_number"), [">1"]);
    let items = elements(&xml, "item");
    assert_eq!(items.len(), 3 + 1 + 1);
    let five = items
        .iter()
        .find(|item| item.contains("have 5 people"))
        .unwrap();
    assert!(five.contains("numerical_question"));
    assert_eq!(
        ["varequal", "vargte", "varlte"].map(|test| text(five, test)),
        ["10"; 3]
    );
    assert!(!text(five, "presentation").contains("Shake"));
    assert!(text(five, "itemfeedback").contains("Shake hands."));
    assert!(items[3].contains("short_answer_question"));
    assert_eq!(text(items[3], "varequal"), FACTORIAL);
}

#[test]
fn a_sheet_without_a_question_is_an_error() {
    moodle("```ways\nperm 3\n```").failed(1, "no questions");
    moodle("Ask.\n\n---\n\n```ways answer\n3\n```").failed(1, "no question before it");
}
