//! The history file, one input a line.
//!
//! It is only ever appended to, so a killed process loses nothing, two REPLs keep each other's
//! lines, and damage costs only the damaged lines. The editor's own file routines rewrite the file,
//! and give up at the first bad byte.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
#[cfg(unix)]
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use super::editor::Editor;
use crate::console;

/// How much of the end of the file is recalled.
const RECALLED_BYTES: u64 = 1 << 20;

/// Stands for a line end within one input.
const LINE_END: &str = "\u{2424}";

#[cfg(unix)]
const PRIVATE_FOLDER: u32 = 0o700;
#[cfg(unix)]
const PRIVATE_FILE: u32 = 0o600;

/// It has no file once that has failed, so there is only one warning.
pub(super) struct History {
    file: Option<File>,
}

impl History {
    /// Gives the editor the earlier inputs.
    pub fn open(editor: &mut Editor) -> History {
        let file = location().and_then(|path| load(&path, editor));
        History {
            file: file.inspect_err(warn).ok(),
        }
    }

    /// Adds an input to the editor's history and to the file, unless it repeats the one before.
    pub fn add(&mut self, input: &str, editor: &mut Editor) {
        if !remember(input.trim_end(), editor) {
            return;
        }
        let line = input.trim_end().replace(['\n', '\r'], LINE_END) + "\n";
        if let Some(file) = &mut self.file
            && let Err(error) = file.write_all(line.as_bytes())
        {
            warn(&error);
            self.file = None;
        }
    }
}

/// Gives the editor the undamaged lines at the end of the file, and opens that for more.
fn load(path: &Path, editor: &mut Editor) -> io::Result<File> {
    // A file that is missing or cannot be read has nothing to recall.
    let recalled = recall(path).unwrap_or_default();
    let is_control = |letter: char| letter.is_control() && letter != '\t';
    for line in recalled.split(|byte| *byte == b'\n') {
        if let Ok(line) = str::from_utf8(line).map(str::trim_end)
            && !line.contains(is_control)
        {
            remember(&line.replace(LINE_END, "\n"), editor);
        }
    }
    let ends_mid_line = recalled.last().is_some_and(|last| *last != b'\n');
    open_to_append(path, ends_mid_line)
        .map_err(|error| io::Error::other(format!("{}: {error}", path.display())))
}

/// Gives the editor an input, and says whether it was other than the one before.
fn remember(input: &str, editor: &mut Editor) -> bool {
    editor.add_history_entry(input).unwrap_or(false)
}

/// `WAYS_HISTORY`, or else a file in the user's data folder.
fn location() -> io::Result<PathBuf> {
    match std::env::var_os("WAYS_HISTORY").filter(|path| !path.is_empty()) {
        Some(path) => Ok(path.into()),
        None => {
            let folders =
                etcetera::base_strategy::choose_native_strategy().map_err(io::Error::other)?;
            let folder = folders.data_dir().join("ways");
            // The folder is ours alone, and may have been made open to others. If it is not there
            // yet, or is not ours to change, nothing is lost.
            #[cfg(unix)]
            let _ = fs::set_permissions(&folder, fs::Permissions::from_mode(PRIVATE_FOLDER));
            Ok(folder.join("history"))
        }
    }
}

/// The last [`RECALLED_BYTES`] of the file, less any line that starts before them.
fn recall(path: &Path) -> io::Result<Vec<u8>> {
    let mut file = File::open(path)?;
    let length = file.metadata()?.len();
    let start = file.seek(SeekFrom::Start(length.saturating_sub(RECALLED_BYTES)))?;
    let mut bytes = Vec::new();
    file.take(length.saturating_sub(start))
        .read_to_end(&mut bytes)?;
    if start > 0 {
        bytes.drain(..bytes.iter().position(|byte| *byte == b'\n').unwrap_or(0));
    }
    Ok(bytes)
}

/// Makes the file and its folder if need be, for the user's eyes only, and ends any line that was
/// left unfinished.
fn open_to_append(path: &Path, ends_mid_line: bool) -> io::Result<File> {
    let mut folders = fs::DirBuilder::new();
    let mut options = File::options();
    #[cfg(unix)]
    {
        folders.mode(PRIVATE_FOLDER);
        options.mode(PRIVATE_FILE);
    }
    if let Some(folder) = path.parent() {
        folders.recursive(true).create(folder)?;
    }
    let mut file = options.create(true).append(true).open(path)?;
    if ends_mid_line {
        file.write_all(b"\n")?;
    }
    Ok(file)
}

fn warn(error: &io::Error) {
    console::show_warning(&format!("the history will not be saved: {error}"));
}
