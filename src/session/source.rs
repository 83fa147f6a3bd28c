//! A script's text and name: how it is read from a file, and where in it an offset lies.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use itertools::Itertools;

/// Reading stops here, so that a film or an endless pipe that is given by mistake cannot fill the
/// memory.
pub(crate) const LARGEST_FILE: u64 = 256 << 20;

/// A script. Cloning it is cheap.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    whole: Arc<Shared>,
    /// Where only parts of the text are to be run: a copy with all else blanked out, so that
    /// offsets are the same.
    code: Option<Arc<str>>,
}

#[derive(Debug)]
struct Shared {
    name: Option<String>,
    text: String,
    line_starts: OnceLock<Vec<usize>>,
}

/// Where an offset lies. Lines and columns count from 1, and a column is a character.
pub(crate) struct Place {
    pub line: usize,
    pub column: usize,
    /// The offset, moved if need be to a character of the line or to its end.
    pub offset: usize,
    /// The bytes of the line, without its line end.
    pub bounds: Range<usize>,
}

/// Why a script could not be read.
#[derive(Debug)]
pub(crate) struct Unreadable {
    name: String,
    reason: String,
}

impl Source {
    pub fn new(name: Option<String>, text: impl Into<String>) -> Source {
        Source {
            whole: Arc::new(Shared {
                name,
                text: text.into(),
                line_starts: OnceLock::new(),
            }),
            code: None,
        }
    }

    /// The same file, of which only `code` is run. It must have each of its parts at the offset
    /// where the file has it.
    pub fn with_code(&self, code: &str) -> Source {
        Source {
            whole: self.whole.clone(),
            code: Some(code.into()),
        }
    }

    pub fn read(path: &Path) -> Result<Source, Unreadable> {
        Source::decode(path.display().to_string(), File::open(path))
    }

    /// Reads UTF-8, or whatever a byte-order mark announces.
    pub fn decode(name: String, stream: io::Result<impl Read>) -> Result<Source, Unreadable> {
        let unreadable = |reason| Unreadable {
            name: name.clone(),
            reason,
        };
        let mut bytes = Vec::new();
        stream
            .and_then(|stream| stream.take(LARGEST_FILE + 1).read_to_end(&mut bytes))
            .map_err(|error| unreadable(error.to_string()))?;
        if bytes.len() as u64 > LARGEST_FILE {
            let mebibytes = LARGEST_FILE >> 20;
            let reason = format!("it is longer than the limit of {mebibytes} MiB");
            return Err(unreadable(reason));
        }
        // UTF-16 without its mark is valid UTF-8, with a zero in every other byte.
        let Some(text) = decoded(&bytes).filter(|text| !text.contains('\0')) else {
            return Err(unreadable(
                "it is not text that can be decoded; save it as UTF-8".to_owned(),
            ));
        };
        Ok(Source::new(Some(name), text))
    }

    pub fn name(&self) -> Option<&str> {
        self.whole.name.as_deref()
    }

    pub fn text(&self) -> &str {
        &self.whole.text
    }

    /// The text that is to be run.
    pub fn code(&self) -> &str {
        self.code.as_deref().unwrap_or(self.text())
    }

    /// The line and column of a byte offset, which may lie past the end.
    pub fn place(&self, offset: usize) -> Place {
        let text = self.text();
        let starts = self.whole.line_starts.get_or_init(|| line_starts(text));
        let line = starts.partition_point(|start| *start <= offset);
        let start = starts[line - 1];
        let with_line_end = &text[start..starts.get(line).copied().unwrap_or(text.len())];
        let end = start + with_line_end.trim_end_matches(['\r', '\n']).len();
        let offset = text.floor_char_boundary(offset.min(end));
        Place {
            line,
            column: text[start..offset].chars().count() + 1,
            offset,
            bounds: start..end,
        }
    }
}

/// The text of UTF-8, or of UTF-16 with a byte-order mark. A mark is no part of the text.
fn decoded(bytes: &[u8]) -> Option<String> {
    match bytes {
        [0xff, 0xfe, rest @ ..] => from_utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => from_utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => str::from_utf8(rest).ok().map(str::to_owned),
    }
}

fn from_utf16(bytes: &[u8], unit_of: fn([u8; 2]) -> u16) -> Option<String> {
    let (pairs, []) = bytes.as_chunks::<2>() else {
        return None;
    };
    let units = pairs.iter().copied().map(unit_of);
    char::decode_utf16(units).map(Result::ok).collect()
}

/// The last line end starts no line, so that a place at the very end is shown after the last words.
fn line_starts(text: &str) -> Vec<usize> {
    let ends = text
        .bytes()
        .positions(|byte| matches!(byte, b'\r' | b'\n'))
        .filter(|at| !text[*at..].starts_with("\r\n"));
    std::iter::once(0)
        .chain(ends.map(|at| at + 1).filter(|start| *start < text.len()))
        .collect()
}

impl fmt::Display for Unreadable {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "cannot read {}: {}", self.name, self.reason)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_may_be_as_long_as_the_limit() {
        assert!(Source::decode(String::new(), Ok(io::repeat(b' ').take(LARGEST_FILE))).is_ok());
        let endless = Source::decode("pipe".to_owned(), Ok(io::repeat(b' '))).unwrap_err();
        assert_eq!(
            endless.to_string(),
            "cannot read pipe: it is longer than the limit of 256 MiB"
        );
    }

    #[test]
    fn places_are_found_under_any_line_ends() {
        let source = Source::new(None, "a\r\nbé\rc\n\nd\n");
        let places = [0, 2, 3, 5, 6, 7, 9, 10, 12, 99].map(|offset| source.place(offset));
        let expected = [
            (1, 1),
            (1, 2),
            (2, 1),
            (2, 2),
            (2, 3),
            (3, 1),
            (4, 1),
            (5, 1),
            (5, 2),
            (5, 2),
        ];
        assert_eq!(places.map(|place| (place.line, place.column)), expected);
    }
}
