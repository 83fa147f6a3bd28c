//! Makes all that can be made of a sheet or a roster, and checks what must hold of it.

use num_bigint::BigInt;

use super::checks::{assert_within, inspect};
use super::verdict::Verdict;
use crate::classroom::handout::{ClassSet, is_page_name};
use crate::classroom::quiz::{Quiz, moodle_xml, qti_package};
use crate::classroom::roster::Roster;
use crate::classroom::variants::Variants;
use crate::classroom::worksheet::Worksheet;
use crate::classroom::{Presentation, Sheet};
use crate::render::style::Palette;
use crate::render::text::Room;
use crate::session::{Failure, Session, Source};

const SHEET_FOR_A_ROSTER: &str = "Take `{ways} random(1..9)`.";
const SHARED_FILES: [&str; 3] = ["all.html", "key.html", "key.csv"];

pub fn of_sheet(text: &str, session: &Session) -> Verdict {
    let code = Sheet::code_in(text);
    assert_eq!(code.text.len(), text.len());
    for stretch in code.stretches {
        assert_within(stretch, text);
    }
    make_everything(text, &[None, None], session)
}

pub fn of_roster(text: &str, session: &Session) -> Verdict {
    let choices = [
        vec![],
        vec!["name".to_owned()],
        vec!["2".to_owned(), "1".to_owned()],
    ];
    let rosters = choices.map(|chosen| Roster::read(text, &chosen));
    let Some(roster) = rosters.into_iter().find_map(Result::ok) else {
        return Verdict::NotParsed;
    };
    let is_a_name = |name: &String| !name.is_empty() && !name.contains(['\r', '\n']);
    assert!(!roster.names.is_empty() && roster.names.iter().all(is_a_name));
    let students: Vec<Option<String>> = roster.names.into_iter().map(Some).collect();
    make_everything(SHEET_FOR_A_ROSTER, &students, session)
}

fn make_everything(markdown: &str, students: &[Option<String>], session: &Session) -> Verdict {
    let file = Source::new(Some("sheet.md".to_owned()), markdown);
    let sheet = match Sheet::read(&file, session.names()) {
        Ok(sheet) => sheet,
        Err(rejected) => {
            inspect_failure(&rejected.failure, &rejected.source);
            return Verdict::NotParsed;
        }
    };
    let made = Variants::draw(&sheet, session, &BigInt::from(1), 2).and_then(|variants| {
        print(&sheet, &variants, students)?;
        export_quiz(&sheet, &variants, session);
        Ok(())
    });
    if let Err(failure) = made {
        inspect_failure(&failure, &sheet.source);
        return Verdict::Refused;
    }
    step_through(&file, session);
    Verdict::Answered
}

/// No name leaves the folder, and no text becomes a script.
fn print(sheet: &Sheet, variants: &Variants, students: &[Option<String>]) -> Result<(), Failure> {
    let set = ClassSet::of(sheet, variants, students, &blank_image);
    let set = set.map_err(|error| Failure::Errors(vec![error]))?;
    for warning in &set.warnings {
        inspect(warning, sheet.source.text());
    }
    let check = |name: &str, bytes: &[u8]| -> Result<(), csv::Error> {
        assert!(is_page_name(name) || SHARED_FILES.contains(&name), "{name}");
        assert!(!name.contains(['/', '\\']), "{name}");
        let text = std::str::from_utf8(bytes).unwrap();
        assert!(name == "key.csv" || !text.contains("<script"), "{text}");
        Ok(())
    };
    set.write(check).unwrap();
    Ok(())
}

/// A quiz, if the sheet has one, is well-formed XML.
fn export_quiz(sheet: &Sheet, variants: &Variants, session: &Session) {
    let quiz = match Quiz::of(sheet, variants, session, &blank_image) {
        Ok(quiz) => quiz,
        Err(failure) => return inspect_failure(&failure, &sheet.source),
    };
    qti_package(&quiz).unwrap();
    let xml = String::from_utf8(moodle_xml(&quiz).unwrap()).unwrap();
    let mut reader = quick_xml::Reader::from_str(&xml);
    while reader.read_event().unwrap() != quick_xml::events::Event::Eof {}
}

/// Opens the sheet as the playground does, and presents it as the terminal does.
fn step_through(file: &Source, session: &Session) {
    let seed = BigInt::from(1);
    if let Err(rejected) = Worksheet::of(file, session, Some(&seed), &blank_image) {
        inspect_failure(&rejected.failure, &rejected.source);
    }
    let mut session = session.clone();
    let Ok(mut presentation) = Presentation::of(file, &mut session, Some(&seed)) else {
        return;
    };
    let room = Room {
        columns: 30,
        rows: 24,
    };
    while let Some(cue) = presentation.next_cue(&mut session, room, Palette::COLOURLESS) {
        assert!(!cue.text.contains('\u{1b}'), "{:?}", cue.text);
    }
}

fn blank_image(_: &str) -> Result<Vec<u8>, String> {
    Ok(Vec::new())
}

fn inspect_failure(failure: &Failure, source: &Source) {
    let Failure::Errors(errors) = failure else {
        return;
    };
    for error in errors {
        inspect(error, source.text());
    }
}
