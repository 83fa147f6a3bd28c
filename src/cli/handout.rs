//! `ways handout`: makes the page, and puts it in its file.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::arguments::Input;
use super::interrupt::exit_on_ctrl_c;
use super::scripts::read;
use super::status::{Outcome, cannot_write, failed, trouble};
use crate::classroom::handout::{Handout, Reader};
use crate::console;
use crate::render::style;
use crate::session::Session;

/// Makes the page of the Markdown file `input`. With no `output`, it goes beside that file.
pub(super) fn make(
    session: &mut Session,
    input: &Path,
    output: Option<&Path>,
    reader: Reader,
) -> Outcome {
    exit_on_ctrl_c(session);
    let handout = Handout::of(&read(Input::File(input.to_owned()))?);
    let output = output.map_or_else(|| beside(input, reader), Path::to_owned);
    if is_same_file(input, &output) {
        let input = input.display();
        let message = format!("the page would replace {input}; name another file with -o");
        return Err(trouble(&message));
    }
    let folder = input.parent().unwrap_or(input);
    let page = handout
        .page(session, reader, folder, console::gather)
        .map_err(|failure| failed(failure, &handout.source))?;
    if output == Path::new("-") {
        return console::print(&style::harmless(&page)).map_err(cannot_write);
    }
    replace(&output, &page)
        .map_err(|error| trouble(&format!("cannot write {}: {error}", output.display())))?;
    console::say(&style::harmless(&format!("wrote {}", output.display())));
    Ok(())
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    match (fs::canonicalize(one), fs::canonicalize(other)) {
        (Ok(one), Ok(other)) => one == other,
        _ => false,
    }
}

/// The page's default path. The two copies have different names, so that making one never replaces
/// the other.
fn beside(input: &Path, reader: Reader) -> PathBuf {
    if input == Path::new("-") {
        return input.to_owned();
    }
    let mut name = input.file_stem().unwrap_or_default().to_owned();
    let ending = match reader {
        Reader::Student => "-students.html",
        Reader::Teacher => ".html",
    };
    name.push(ending);
    input.with_file_name(name)
}

/// Writes a file by way of a draft, so that an earlier file stays intact until the new one is
/// whole.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    let earlier = fs::metadata(path).ok();
    // A device or a pipe is written to, and never replaced.
    if earlier.as_ref().is_some_and(|earlier| !earlier.is_file()) {
        return fs::write(path, text);
    }
    let path = if earlier.is_some() {
        fs::canonicalize(path)?
    } else {
        std::path::absolute(path)?
    };
    let folder = path.parent().unwrap_or(&path);
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if let Some(earlier) = earlier {
        draft.as_file().set_permissions(earlier.permissions())?;
    }
    draft.write_all(text.as_bytes())?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}
