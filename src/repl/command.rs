//! The REPL's own commands, which are no part of the language.

use std::path::{self, PathBuf};

use crate::eval::Names;

pub(super) enum Command<'a> {
    Help(&'a str),
    Names,
    Save(PathBuf),
    Load(PathBuf),
    More {
        all: bool,
    },
    Lessons,
    Lesson(&'a str),
    /// `hint` or `solution`, which only a question that is waiting can answer.
    Assistance,
    Preview(bool),
    ClearScreen,
    ClearNames,
    Quit,
    /// A command with the wrong arguments, and how it is written.
    Misused(&'static str),
}

/// How a command is written, and what it does.
pub(super) struct Usage {
    pub name: &'static str,
    pub signature: &'static str,
    pub help: &'static str,
}

pub(super) const COMMANDS: &[Usage] = &[
    Usage {
        name: "help",
        signature: "help [WORD]",
        help: "Explains a built-in word or a topic.",
    },
    Usage {
        name: "names",
        signature: "names",
        help: "Lists the names that you have bound.",
    },
    Usage {
        name: "more",
        signature: "more [all]",
        help: "Goes on with a listing, or shows a huge number whole.",
    },
    Usage {
        name: "save",
        signature: "save FILE",
        help: "Writes the inputs that succeeded as a script.",
    },
    Usage {
        name: "load",
        signature: "load FILE",
        help: "Runs a script, and keeps its names.",
    },
    Usage {
        name: "lessons",
        signature: "lessons",
        help: "Lists the built-in lessons.",
    },
    Usage {
        name: "lesson",
        signature: "lesson N | lesson stop",
        help: "Steps through a lesson, or leaves it.",
    },
    Usage {
        name: "hint",
        signature: "hint",
        help: "Gives the next step towards an exercise's answer.",
    },
    Usage {
        name: "solution",
        signature: "solution",
        help: "Works out an exercise, and goes on.",
    },
    Usage {
        name: "preview",
        signature: "preview on | preview off",
        help: "Shows or hides the answer while you type.",
    },
    Usage {
        name: "clear",
        signature: "clear [names]",
        help: "Clears the screen, or forgets all your names.",
    },
    Usage {
        name: "quit",
        signature: "quit",
        help: "Leaves, as do `exit` and Ctrl-D.",
    },
];

/// What people bring from other prompts.
const ALIASES: &[(&str, &str)] = &[
    ("?", "help"),
    (":help", "help"),
    ("exit", "quit"),
    ("exit()", "quit"),
    ("quit()", "quit"),
    (":q", "quit"),
];

impl Usage {
    /// The command that a word names, in any case or by an alias.
    pub fn find(word: &str) -> Option<&'static Usage> {
        let is_word = |name: &str| name.eq_ignore_ascii_case(word);
        match ALIASES.iter().find(|(alias, _)| is_word(alias)) {
            Some((_, name)) => Usage::find(name),
            None => COMMANDS.iter().find(|usage| is_word(usage.name)),
        }
    }
}

impl<'a> Command<'a> {
    /// A command is one line, whose first word the user has not bound.
    pub fn read(input: &'a str, names: &Names) -> Option<Command<'a>> {
        let input = input.trim();
        if input.contains(['\n', '\r']) {
            return None;
        }
        let (word, rest) = input.split_once(char::is_whitespace).unwrap_or((input, ""));
        if names.is_bound(word) {
            return None;
        }
        let usage = Usage::find(word)?;
        Some(match (usage.name, rest.trim()) {
            ("help", topic) => Command::Help(topic),
            ("names", "") => Command::Names,
            ("more", rest @ ("" | "all")) => Command::More {
                all: !rest.is_empty(),
            },
            ("save", file) if !file.is_empty() => Command::Save(file_at(file)),
            ("load", file) if !file.is_empty() => Command::Load(file_at(file)),
            ("lessons" | "lesson", "") => Command::Lessons,
            ("lessons" | "lesson", which) => Command::Lesson(which),
            ("hint" | "solution", "") => Command::Assistance,
            // It is more likely a slip for the family `solutions`, which the parser will say.
            ("solution", _) => return None,
            ("preview", "on") => Command::Preview(true),
            ("preview", "off") => Command::Preview(false),
            ("clear", "") => Command::ClearScreen,
            ("clear", "names") => Command::ClearNames,
            ("quit", "") => Command::Quit,
            _ => Command::Misused(usage.signature),
        })
    }
}

/// A file name as Tab completes it, or as a terminal writes one that is dropped on it: in quotes,
/// or with escapes.
fn file_at(written: &str) -> PathBuf {
    let unquoted = ['"', '\'']
        .into_iter()
        .find_map(|quote| Some(written.strip_prefix(quote)?.trim_end_matches(quote)));
    let escape = Some('\\').filter(|escape| !path::is_separator(*escape));
    let name = unquoted.map_or_else(
        || rustyline::completion::unescape(written, escape),
        Into::into,
    );
    let path = PathBuf::from(&*name);
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path,
    }
}
