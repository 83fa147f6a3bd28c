//! `ways handout`: one page, or a folder with a page for each student and the key.

use std::fs;
use std::path::Path;

use itertools::Itertools;
use num_bigint::BigInt;

use super::files::{Batch, STREAM, beside, cannot_write_to, refuse_to_replace, write_result};
use super::opened::Opened;
use crate::classroom::Reader;
use crate::classroom::handout::{self, ClassSet, is_page_name};
use crate::classroom::roster::Roster;
use crate::cli::arguments::{HandoutArguments, Input};
use crate::cli::scripts::read;
use crate::cli::status::{Outcome, trouble};
use crate::console;
use crate::render::style;
use crate::session::Session;

pub(in crate::cli) fn make(
    arguments: &HandoutArguments,
    seed: Option<&BigInt>,
    session: &mut Session,
) -> Outcome {
    let students = match (&arguments.roster, arguments.variants) {
        (Some(roster), _) => read_roster(roster, &arguments.column)?,
        (None, Some(count)) => vec![None; count],
        (None, None) => {
            let opened = Opened::new(&arguments.file, session, seed, 1)?;
            return make_page(arguments, &opened);
        }
    };
    let opened = Opened::new(&arguments.file, session, seed, students.len())?;
    make_class_set(arguments, &opened, &students)
}

/// The two copies have different default names, so that making one never replaces the other.
fn make_page(arguments: &HandoutArguments, opened: &Opened) -> Outcome {
    let (reader, ending) = if arguments.hide_answers {
        (Reader::Student, "-students.html")
    } else {
        (Reader::Teacher, ".html")
    };
    let images = |path: &str| opened.image(path);
    let page = handout::page(&opened.sheet, &opened.variants, reader, &images)
        .map_err(|error| opened.fail(error))?;
    opened.warn(&page.warnings);
    let default = beside(&arguments.file, ending);
    let output = arguments.output.as_ref().unwrap_or(&default);
    write_result(&arguments.file, output, page.html.as_bytes())
}

fn make_class_set(
    arguments: &HandoutArguments,
    opened: &Opened,
    students: &[Option<String>],
) -> Outcome {
    let default = beside(&arguments.file, "-sheets");
    let folder = arguments.output.as_ref().unwrap_or(&default);
    if folder == Path::new(STREAM) {
        return Err(trouble("these are several files; name a folder with -o"));
    }
    let images = |path: &str| opened.image(path);
    let set = ClassSet::of(&opened.sheet, &opened.variants, students, &images)
        .map_err(|error| opened.fail(error))?;
    opened.warn(&set.warnings);

    let cannot_write = |error| cannot_write_to(folder, &error);
    let mut batch = Batch::new(folder).map_err(cannot_write)?;
    set.write(|name, bytes| batch.add(name, bytes))
        .map_err(cannot_write)?;
    for input in arguments.roster.iter().chain([&arguments.file]) {
        for name in &batch.names {
            refuse_to_replace(input, &folder.join(name))?;
        }
    }
    batch.move_into_place().map_err(cannot_write)?;
    warn_of_stale_pages(folder, &batch.names);
    report(folder, students);
    Ok(())
}

fn read_roster(path: &Path, columns: &[String]) -> Outcome<Vec<Option<String>>> {
    let file = read(Input::File(path.to_owned()))?;
    let roster = Roster::read(file.text(), columns)
        .map_err(|reason| trouble(&format!("cannot use {}: {reason}", path.display())))?;
    for warning in &roster.warnings {
        console::show_warning(&format!("in {}, {warning}", path.display()));
    }
    Ok(roster.names.into_iter().map(Some).collect())
}

/// A page that is left from an earlier run may not match the new key. It is the user's to delete.
fn warn_of_stale_pages(folder: &Path, written: &[String]) {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
    let stale = names.filter(|name| is_page_name(name) && !written.contains(name));
    let stale = stale.sorted().collect_vec();
    let pages = match &stale[..] {
        [] => return,
        [only] => format!("{only} is"),
        [first, others @ ..] => format!("{first} and {} more are", others.len()),
    };
    console::show_warning(&format!("{pages} from an earlier run, and not in the key"));
}

/// The first and last names are there to show at once if a title or a total was taken for one.
fn report(folder: &Path, students: &[Option<String>]) {
    let pages = match students {
        [_] => "1 page".to_owned(),
        [Some(first), .., Some(last)] => format!("{} pages ({first} … {last})", students.len()),
        _ => format!("{} pages", students.len()),
    };
    let folder = folder.display();
    let words = format!("wrote {pages}, all.html, key.html and key.csv in {folder}");
    console::say(&style::harmless(&words));
}
