//! The `ways` command: reads its arguments, and runs scripts, the REPL or a tool.

mod arguments;
mod class;
mod interrupt;
mod status;

use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches};

use crate::classroom::handout::Reader;
use crate::classroom::lessons;
use crate::render::{Format, console, sheet, style};
use crate::session::{Session, Source};
use crate::{lsp, repl};
use arguments::{Arguments, Input, Tool};
use interrupt::exit_on_ctrl_c;
use status::{Outcome, Status, cannot_write, failed, trouble};

pub(crate) fn run() -> ExitCode {
    style::leave_colour_to_palettes();
    let matches = match Arguments::command().try_get_matches() {
        Ok(matches) => matches,
        Err(error) if error.use_stderr() => error.exit(),
        // Left to itself, clap would ignore a failure to write the help.
        Err(help) => return exit_code(help.print().map_err(cannot_write)),
    };
    let arguments = Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let outcome = session_for(&arguments).and_then(|session| match &arguments.tool {
        Some(tool) => run_tool(tool, session),
        None => run_queries(&arguments, arguments.inputs(&matches), session),
    });
    exit_code(outcome)
}

fn exit_code(outcome: Outcome) -> ExitCode {
    outcome.map_or_else(
        |status| ExitCode::from(status as u8),
        |()| ExitCode::SUCCESS,
    )
}

fn session_for(arguments: &Arguments) -> Outcome<&'static mut Session> {
    // Without the flag, the pool starts when a count first needs it.
    if let Some(threads) = arguments.threads {
        let started = crate::host::set_thread_count(threads.get());
        started.map_err(|error| trouble(&format!("cannot start {threads} threads: {error}")))?;
    }
    // The process is about to end, and freeing large tables first would take seconds.
    let session = Box::leak(Box::<Session>::default());
    session.caps = arguments.caps();
    session.options.shard.clone_from(&arguments.shard);
    Ok(session)
}

fn run_tool(tool: &Tool, session: &mut Session) -> Outcome {
    let print = |text: &[u8]| console::print(&String::from_utf8_lossy(text)).map_err(cannot_write);
    let mut text = Vec::new();
    match tool {
        Tool::Handout {
            file,
            output,
            hide_answers,
        } => {
            let reader = if *hide_answers {
                Reader::Student
            } else {
                Reader::Teacher
            };
            class::make_handout(session, file, output.as_deref(), reader)
        }
        Tool::Lessons => print((lessons::contents() + "\n").as_bytes()),
        Tool::Lesson {
            lesson,
            source: true,
        } => print(lesson.text().as_bytes()),
        Tool::Lesson {
            lesson,
            source: false,
        } => class::present(session, lesson, None),
        Tool::Lsp { .. } => lsp::run().then_some(()).ok_or(Status::QueryFailed),
        Tool::Completions { shell } => {
            clap_complete::generate(*shell, &mut Arguments::command(), "ways", &mut text);
            print(&text)
        }
        Tool::Man {
            folder: Some(folder),
        } => clap_mangen::generate_to(Arguments::command(), folder)
            .map_err(|error| trouble(&format!("cannot write in {}: {error}", folder.display()))),
        Tool::Man { folder: None } => {
            clap_mangen::Man::new(Arguments::command())
                .render(&mut text)
                .map_err(cannot_write)?;
            print(&text)
        }
    }
}

fn run_queries(arguments: &Arguments, mut inputs: Vec<Input>, session: &mut Session) -> Outcome {
    if let Some(path) = &arguments.step {
        return class::present(session, &read(Input::File(path.clone()))?, arguments.format);
    } else if inputs.is_empty() && io::stdin().is_terminal() {
        return repl::run(session, arguments.format, None).map_err(cannot_write);
    } else if inputs.is_empty() {
        inputs.push(Input::File("-".into()));
    }
    exit_on_ctrl_c(session);
    let sources = inputs.into_iter().map(read).collect::<Outcome<Vec<_>>>()?;
    let Some(document) = sheet::writer(arguments.format) else {
        return sources
            .iter()
            .try_for_each(|source| run_script(session, source, arguments.format));
    };
    // All the scripts go into one document.
    let mut exhibits = Vec::new();
    let outcome = sources.iter().try_for_each(|source| {
        let (outcome, more) = console::gather(session, source);
        exhibits.extend(more);
        outcome.map_err(|failure| failed(failure, source))
    });
    if outcome.is_err() && exhibits.is_empty() {
        return outcome;
    }
    outcome.and(console::print(&document(&exhibits)).map_err(cannot_write))
}

fn read(input: Input) -> Outcome<Source> {
    let source = match input {
        Input::Queries(text) => Ok(Source::new(None, text)),
        Input::File(path) if path == Path::new("-") => {
            Source::decode("<stdin>".to_owned(), Ok(io::stdin()))
        }
        Input::File(path) => Source::read(&path),
    };
    source.map_err(|unreadable| trouble(&unreadable.to_string()))
}

fn run_script(session: &mut Session, source: &Source, format: Option<Format>) -> Outcome {
    console::run(session, source, format, None)
        .map(drop)
        .map_err(|failure| failed(failure, source))
}
