//! The REPL's own commands, which are no part of the language.

use std::path::Path;

use crate::eval::Names;

pub(super) enum Command<'a> {
    Help(&'a str),
    Names,
    Save(&'a Path),
    Load(&'a Path),
    More {
        all: bool,
    },
    Lessons,
    Lesson(&'a str),
    ClearScreen,
    ClearNames,
    Quit,
    /// A command with the wrong arguments, and how it is written.
    Misused(&'static str),
}

pub(super) struct Usage {
    pub name: &'static str,
    pub signature: &'static str,
    pub help: &'static str,
}

pub(super) const COMMANDS: &[Usage] = &[
    Usage { name: "help", signature: "help [WORD]", help: "Explains a built-in word or a topic." },
    Usage { name: "names", signature: "names", help: "Lists the names that you have bound." },
    Usage { name: "more", signature: "more [all]", help: "Goes on with a listing, or shows a huge number whole." },
    Usage { name: "save", signature: "save FILE", help: "Writes the inputs that succeeded as a script." },
    Usage { name: "load", signature: "load FILE", help: "Runs a script, and keeps its names." },
    Usage { name: "lessons", signature: "lessons", help: "Lists the built-in lessons." },
    Usage { name: "lesson", signature: "lesson N | lesson stop", help: "Steps through a lesson, or leaves it." },
    Usage { name: "clear", signature: "clear [names]", help: "Clears the screen, or forgets all your names." },
    Usage { name: "quit", signature: "quit", help: "Leaves, as do `exit` and Ctrl-D." },
];

impl Usage {
    pub fn find(word: &str) -> Option<&'static Usage> {
        let word = if word.eq_ignore_ascii_case("exit") { "quit" } else { word };
        COMMANDS.iter().find(|usage| usage.name.eq_ignore_ascii_case(word))
    }
}

impl<'a> Command<'a> {
    /// A command is one line, whose first word the user has not bound.
    pub fn read(input: &'a str, names: &Names) -> Option<Command<'a>> {
        let input = Some(input.trim()).filter(|input| !input.contains(['\n', '\r']))?;
        let (word, rest) = input.split_once(char::is_whitespace).unwrap_or((input, ""));
        let usage = Usage::find(word).filter(|_| !names.is_bound(word))?;
        Some(match (usage.name, rest.trim()) {
            ("help", topic) => Command::Help(topic),
            ("names", "") => Command::Names,
            ("more", rest @ ("" | "all")) => Command::More { all: !rest.is_empty() },
            ("save", file) if !file.is_empty() => Command::Save(path(file)),
            ("load", file) if !file.is_empty() => Command::Load(path(file)),
            ("lessons" | "lesson", "") => Command::Lessons,
            ("lessons" | "lesson", which) => Command::Lesson(which),
            ("clear", "") => Command::ClearScreen,
            ("clear", "names") => Command::ClearNames,
            ("quit", "") => Command::Quit,
            _ => Command::Misused(usage.signature),
        })
    }
}

/// A file name may be in quotes, as when it is dropped on a terminal.
fn path(written: &str) -> &Path {
    let unquoted = ['"', '\''].into_iter().find_map(|quote| written.strip_prefix(quote)?.strip_suffix(quote));
    Path::new(unquoted.unwrap_or(written))
}
