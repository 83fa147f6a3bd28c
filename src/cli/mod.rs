//! The `ways` command: reads its arguments, and runs scripts, the REPL or a tool.

mod arguments;
mod class;
mod conversation;
mod interrupt;
mod scripts;
mod status;

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::Path;

use clap::{CommandFactory, FromArgMatches};
use num_bigint::BigInt;

use crate::classroom::{self, lessons};
use crate::eval::RandomSource;
use crate::render::style;
use crate::session::Session;
use crate::{console, host, lsp, repl};
use arguments::{Arguments, Input, Tool};
use class::{handout, presentation, quiz};
use status::{Outcome, Status, cannot_write, trouble};

/// Gives the exit status. The first word is the name of the command.
pub(crate) fn run(words: Vec<OsString>) -> u8 {
    style::leave_colour_to_palettes();
    let matches = match Arguments::command().try_get_matches_from(words) {
        Ok(matches) => matches,
        Err(error) if error.use_stderr() => error.exit(),
        // Left to itself, clap would ignore a failure to write the help.
        Err(help) => return exit_code(help.print().map_err(cannot_write)),
    };
    let arguments = Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let outcome = session_for(&arguments).and_then(|session| match &arguments.tool {
        Some(tool) => run_tool(tool, arguments.seed.as_ref(), session),
        None => run_queries(&arguments, arguments.inputs(&matches), session),
    });
    exit_code(outcome)
}

fn exit_code(outcome: Outcome) -> u8 {
    match outcome {
        Ok(()) => 0,
        Err(Status::Interrupted) => interrupt::die_of_ctrl_c(),
        Err(status) => status as u8,
    }
}

/// A session with the limits, the shard and the threads that the flags ask for.
fn session_for(arguments: &Arguments) -> Outcome<&'static mut Session> {
    // Without the flag, the pool starts when a count first needs it.
    if let Some(threads) = arguments.threads {
        let started = host::set_thread_count(threads.get());
        started.map_err(|error| trouble(&format!("cannot start {threads} threads: {error}")))?;
    }
    // The process is about to end, and freeing large tables first would take seconds.
    let session = Box::leak(Box::<Session>::default());
    session.caps = arguments.caps();
    session.options.shard.clone_from(&arguments.shard);
    Ok(session)
}

fn run_tool(tool: &Tool, seed: Option<&BigInt>, session: &mut Session) -> Outcome {
    match tool {
        Tool::Handout(arguments) => handout::make(arguments, seed, session),
        Tool::Quiz(arguments) => quiz::make(arguments, seed, session),
        Tool::Lessons => print(&(lessons::contents() + "\n")),
        Tool::Lesson { lesson, source } if *source => print(lesson.text()),
        Tool::Lesson { lesson, .. } => presentation::present(session, lesson, seed, None),
        Tool::Lsp { .. } => serve_editor(),
        Tool::Completions { shell } => print_completions(*shell),
        Tool::Man { folder } => write_manual(folder.as_deref()),
    }
}

/// The protocol asks for status 1 if the editor leaves without a shutdown.
fn serve_editor() -> Outcome {
    if lsp::run() {
        Ok(())
    } else {
        Err(Status::QueryFailed)
    }
}

fn print_completions(shell: clap_complete::Shell) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "ways", &mut script);
    print(&String::from_utf8_lossy(&script))
}

/// Writes the pages of all the commands into a folder, or else prints the main one.
fn write_manual(folder: Option<&Path>) -> Outcome {
    if let Some(folder) = folder {
        return clap_mangen::generate_to(Arguments::command(), folder)
            .map_err(|error| trouble(&format!("cannot write in {}: {error}", folder.display())));
    }
    let mut page = Vec::new();
    let manual = clap_mangen::Man::new(Arguments::command());
    manual.render(&mut page).map_err(cannot_write)?;
    print(&String::from_utf8_lossy(&page))
}

fn print(text: &str) -> Outcome {
    console::print(text).map_err(cannot_write)
}

/// With no tool named: presents a file, starts the REPL, or runs scripts.
fn run_queries(arguments: &Arguments, mut inputs: Vec<Input>, session: &mut Session) -> Outcome {
    if let Some(path) = &arguments.step {
        let file = scripts::read(Input::File(path.clone()))?;
        return presentation::present(session, &file, arguments.seed.as_ref(), arguments.format);
    }
    if let Some(seed) = &arguments.seed {
        classroom::draw_from(RandomSource::seeded(seed), session);
    }
    if inputs.is_empty() {
        if io::stdin().is_terminal() {
            return repl::run(session, arguments.format, None).map_err(cannot_write);
        }
        if arguments.interactive {
            return conversation::hold(session, arguments.format);
        }
        inputs.push(Input::File("-".into()));
    }
    if arguments.has_split_quotes() {
        let advice = "this shell does not take single quotes; write -e \"perm 'BANANA'\"";
        return Err(trouble(advice));
    }
    if let Some(tool) = tool_after_flags(&inputs) {
        return Err(trouble(&format!(
            "write `ways {tool}` first, and the flags after it"
        )));
    }
    scripts::run_all(session, inputs, arguments.format)
}

/// After a flag, the name of a tool is taken for a file.
fn tool_after_flags(inputs: &[Input]) -> Option<&str> {
    let Input::File(path) = inputs.first()? else {
        return None;
    };
    let is_tool = |name: &&str| Arguments::command().find_subcommand(name).is_some();
    path.to_str().filter(|_| !path.exists()).filter(is_tool)
}
