//! The history file, one input a line.
//!
//! It is only ever appended to, so a killed process loses nothing, two REPLs keep each other's lines, and damage costs
//! only the damaged lines. The editor's own file routines rewrite the file, and give up at the first bad byte.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use super::editor::Editor;
use crate::render::console;

/// How much of the end of the file is recalled.
const RECALLED_BYTES: u64 = 1 << 20;

/// Stands for a line end within one input.
const LINE_END: &str = "\u{2424}";

/// It has no file once that has failed, so there is only one warning.
pub(super) struct History {
    file: Option<File>,
}

impl History {
    /// Gives the editor the earlier inputs.
    pub fn open(editor: &mut Editor) -> History {
        let file = location().and_then(|path| {
            let recalled = recall(&path).unwrap_or_default();
            for line in recalled
                .split(|byte| *byte == b'\n')
                .filter_map(|line| str::from_utf8(line).ok())
            {
                if !line
                    .trim_end()
                    .contains(|letter: char| letter.is_control() && letter != '\t')
                {
                    remember(&line.trim_end().replace(LINE_END, "\n"), editor);
                }
            }
            let opened = open_to_append(&path, recalled.last().is_some_and(|last| *last != b'\n'));
            opened.map_err(|error| io::Error::other(format!("{}: {error}", path.display())))
        });
        History {
            file: file.inspect_err(warn).ok(),
        }
    }

    pub fn add(&mut self, input: &str, editor: &mut Editor) {
        if remember(input.trim_end(), editor) {
            let line = input.trim_end().replace(['\n', '\r'], LINE_END) + "\n";
            self.file
                .take_if(|file| file.write_all(line.as_bytes()).inspect_err(warn).is_err());
        }
    }
}

/// Says whether the input was other than the one before.
fn remember(input: &str, editor: &mut Editor) -> bool {
    editor.add_history_entry(input).unwrap_or(false)
}

fn location() -> io::Result<PathBuf> {
    match std::env::var_os("WAYS_HISTORY").filter(|path| !path.is_empty()) {
        Some(path) => Ok(path.into()),
        None => {
            let folders =
                etcetera::base_strategy::choose_native_strategy().map_err(io::Error::other)?;
            Ok(folders.data_dir().join("ways").join("history"))
        }
    }
}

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

fn open_to_append(path: &Path, ends_mid_line: bool) -> io::Result<File> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut file = File::options().create(true).append(true).open(path)?;
    if ends_mid_line {
        file.write_all(b"\n")?;
    }
    Ok(file)
}

fn warn(error: &io::Error) {
    console::show_warning(&format!("the history will not be saved: {error}"));
}
