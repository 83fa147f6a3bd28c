//! Puts results in their files, so that an earlier file stays intact until the new one is whole.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::cli::status::{Outcome, Status, cannot_write, trouble};
use crate::console;
use crate::render::style;

/// As a path, it stands for standard input or output.
pub(super) const STREAM: &str = "-";

/// A path beside the input, whose name has this ending in the place of the input's extension.
pub(super) fn beside(input: &Path, ending: &str) -> PathBuf {
    if input == Path::new(STREAM) {
        return input.to_owned();
    }
    let mut name = input.file_stem().unwrap_or(input.as_os_str()).to_owned();
    name.push(ending);
    input.with_file_name(name)
}

/// Writes one file that was made from `input`, and says so.
pub(super) fn write_result(input: &Path, output: &Path, bytes: &[u8]) -> Outcome {
    if output == Path::new(STREAM) {
        let mut out = io::stdout();
        let written = out.write_all(bytes).and_then(|()| out.flush());
        return written.map_err(cannot_write);
    }
    refuse_to_replace(input, output)?;
    replace(output, bytes).map_err(|error| cannot_write_to(output, &error))?;
    console::say(&style::harmless(&format!("wrote {}", output.display())));
    Ok(())
}

pub(super) fn refuse_to_replace(input: &Path, output: &Path) -> Outcome {
    match (fs::canonicalize(input), fs::canonicalize(output)) {
        (Ok(one), Ok(other)) if one == other => {
            let input = input.display();
            let message = format!("the result would replace {input}; name another place with -o");
            Err(trouble(&message))
        }
        _ => Ok(()),
    }
}

pub(super) fn cannot_write_to(path: &Path, error: &io::Error) -> Status {
    trouble(&format!("cannot write {}: {error}", path.display()))
}

/// Writes a file by way of a draft.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let earlier = fs::metadata(path).ok();
    // A device or a pipe is written to, and never replaced.
    if earlier.as_ref().is_some_and(|earlier| !earlier.is_file()) {
        return fs::write(path, bytes);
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
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}

/// Files for one folder, which are moved into it only when all of them have been written.
pub(super) struct Batch<'a> {
    folder: &'a Path,
    drafts: TempDir,
    pub names: Vec<String>,
}

impl Batch<'_> {
    /// Makes the folder if need be.
    pub fn new(folder: &Path) -> io::Result<Batch<'_>> {
        fs::create_dir_all(folder)?;
        Ok(Batch {
            folder,
            drafts: tempfile::tempdir_in(folder)?,
            names: Vec::new(),
        })
    }

    pub fn add(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        if self.folder.join(name).is_dir() {
            return Err(io::Error::other(format!("{name} is a folder")));
        }
        self.names.push(name.to_owned());
        fs::write(self.drafts.path().join(name), bytes)
    }

    pub fn move_into_place(&self) -> io::Result<()> {
        for name in &self.names {
            fs::rename(self.drafts.path().join(name), self.folder.join(name))?;
        }
        Ok(())
    }
}
