//! Guards the layering that `docs/architecture.md` describes: imports point down its tables, and no
//! files import one another in a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// A module's path from the root of the crate, such as `["counting", "plan"]`.
type Module = Vec<String>;

/// Only `host` may name these, so that the core runs wherever a host is written.
const HOST_ONLY: [&str; 5] = [
    "std::time::Instant",
    "std::thread",
    "rayon",
    "stacker",
    "memory_stats",
];

#[test]
fn imports_point_down_the_tables() {
    let sources = Sources::read();
    let layers = layers();
    let mut faults = Vec::new();
    for module in sources.0.keys() {
        for imported in sources.imports_of(module) {
            let shared = module
                .iter()
                .zip(&imported)
                .take_while(|(a, b)| a == b)
                .count();
            let level = |path: &Module| layers.get(path.get(..=shared)?).copied();
            if let (Some(own), Some(other)) = (level(module), level(&imported))
                && other < own
            {
                faults.push(format!(
                    "{} imports {}",
                    module.join("::"),
                    imported.join("::")
                ));
            }
        }
    }
    assert!(
        faults.is_empty(),
        "imports that point up:\n{}",
        faults.join("\n")
    );
}

#[test]
fn every_layer_is_in_a_table() {
    let layers = layers();
    let is_layer =
        |module: &&Module| module.len() == 1 || module.len() == 2 && module[0] == "counting";
    let sources = Sources::read();
    let missing: Vec<_> = sources
        .0
        .keys()
        .filter(is_layer)
        .filter(|module| !layers.contains_key(*module))
        .collect();
    assert!(
        missing.is_empty(),
        "not in docs/architecture.md: {missing:?}"
    );
}

#[test]
fn no_files_import_one_another() {
    let sources = Sources::read();
    let imports: BTreeMap<&Module, _> = sources
        .0
        .keys()
        .map(|module| (module, sources.imports_of(module)))
        .collect();
    let reached = |start: &Module| {
        let mut reached = BTreeSet::new();
        let mut pending = Vec::from_iter(&imports[start]);
        while let Some(module) = pending.pop() {
            if reached.insert(module) {
                pending.extend(&imports[module]);
            }
        }
        reached
    };
    let reach: BTreeMap<&Module, _> = imports
        .keys()
        .map(|module| (*module, reached(module)))
        .collect();
    let cycles: BTreeSet<String> = reach
        .iter()
        .filter(|(module, reached)| reached.contains(*module))
        .map(|(module, reached)| {
            let cycle = reached
                .iter()
                .filter(|other| reach[*other].contains(module));
            cycle
                .map(|other| other.join("::"))
                .collect::<Vec<_>>()
                .join(", ")
        })
        .collect();
    assert!(
        cycles.is_empty(),
        "import cycles:\n{}",
        Vec::from_iter(cycles).join("\n")
    );
}

#[test]
fn the_core_asks_the_host_for_clocks_and_threads() {
    let layers = layers();
    let session = layers[&vec!["session".to_owned()]];
    for (module, text) in &Sources::read().0 {
        let is_core = module
            .first()
            .is_some_and(|top| top != "host" && layers[&module[..1]] > session);
        for path in paths_in(text).iter().map(|path| path.join("::")) {
            assert!(
                !is_core || !HOST_ONLY.iter().any(|name| path.starts_with(name)),
                "{module:?} names {path}"
            );
        }
    }
}

/// The row of each module in the tables of the architecture page, counted from the top.
fn layers() -> BTreeMap<Module, usize> {
    let page = fs::read_to_string("docs/architecture.md").unwrap();
    let mut layers = BTreeMap::new();
    let mut folder = None;
    for (row, line) in page.lines().enumerate() {
        let Some(cell) = line.split('|').nth(1) else {
            folder = None;
            continue;
        };
        if let Some(path) = cell.strip_prefix(" In `src/") {
            folder = Some(words(path));
        } else if let Some(folder) = &folder {
            layers.extend(
                words(cell)
                    .into_iter()
                    .map(|name| ([&folder[..], &[name]].concat(), row)),
            );
        }
    }
    layers
}

fn words(text: &str) -> Vec<String> {
    let words = text.split(|letter: char| !is_in_word(letter));
    words
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// The text of each module of the product, without its comments and tests.
struct Sources(BTreeMap<Module, String>);

impl Sources {
    fn read() -> Sources {
        let mut sources = Sources(BTreeMap::new());
        sources.add(Path::new("src"), Vec::new());
        sources
    }

    fn add(&mut self, path: &Path, module: Module) {
        if path.is_file() {
            let text = fs::read_to_string(path).unwrap();
            let product = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
            let code = product
                .lines()
                .filter(|line| !line.trim_start().starts_with("//"));
            let code = code.collect::<Vec<_>>().join("\n");
            // The path of a visibility is no import.
            self.0
                .insert(module, code.replace("pub(in crate::", "pub(in "));
            return;
        }
        for entry in fs::read_dir(path).unwrap() {
            let path = entry.unwrap().path();
            match path.file_stem().unwrap().to_str().unwrap() {
                _ if path.extension().is_some_and(|ending| ending != "rs") => {}
                "tests" | "testing" | "main" => {}
                "mod" | "lib" => self.add(&path, module.clone()),
                name => self.add(&path, [&module[..], &[name.to_owned()]].concat()),
            }
        }
    }

    /// The modules that define what this one names. Passing an item on does not count as using it.
    fn imports_of(&self, module: &Module) -> BTreeSet<Module> {
        let used = self.0[module]
            .split_inclusive(';')
            .filter(|statement| !is_export(statement));
        let homes = used
            .flat_map(paths_in)
            .filter_map(|path| self.home_of(module, &path));
        homes.filter(|home| home != module).collect()
    }

    /// The module that defines the item which `path` names in `module`, if it is ours.
    fn home_of(&self, module: &Module, path: &[String]) -> Option<Module> {
        let (first, rest) = path.split_first()?;
        let child = [module, &path[..1]].concat();
        match first.as_str() {
            "crate" => self.home_in(&Vec::new(), rest),
            "super" => self.home_in(&module[..module.len().checked_sub(1)?].to_vec(), rest),
            _ if self.0.contains_key(&child) => self.home_in(&child, rest),
            _ => None,
        }
    }

    /// Follows `path` down from `module`, and through the re-exports on the way.
    fn home_in(&self, module: &Module, path: &[String]) -> Option<Module> {
        let Some(name) = path.first().filter(|name| *name != "self") else {
            return Some(module.clone());
        };
        if let Some(home) = self.home_of(module, path) {
            return Some(home);
        }
        let statements = self.0[module].split_inclusive(';');
        let passed_on =
            statements.filter(|statement| is_export(statement) || is_import_from_child(statement));
        for source in passed_on.flat_map(paths_in) {
            let (last, folder) = source.split_last()?;
            let home = || self.home_of(module, &[folder, path].concat());
            let defines = |home: &Module| {
                words(&self.0[home])
                    .windows(2)
                    .any(|pair| is_definition(pair, name))
            };
            if (last == name || last == "*")
                && let Some(home) = home().filter(|home| last == name || defines(home))
            {
                return Some(home);
            }
        }
        Some(module.clone())
    }
}

fn is_definition(pair: &[String], name: &str) -> bool {
    pair[1] == name
        && ["fn", "struct", "enum", "trait", "type", "const", "static"].contains(&pair[0].as_str())
}

fn is_export(statement: &str) -> bool {
    statement
        .lines()
        .any(|line| line.starts_with("pub") && line.contains(" use "))
}

fn is_import_from_child(statement: &str) -> bool {
    let is_local = |path: &str| !path.starts_with("super::") && !path.starts_with("crate::");
    statement.trim().strip_prefix("use ").is_some_and(is_local)
}

/// Every path with a `::` in it, with those in braces written out.
fn paths_in(text: &str) -> Vec<Vec<String>> {
    let mut paths = Vec::new();
    let mut stems: Vec<String> = Vec::new();
    let mut path = String::new();
    for letter in text.chars() {
        if is_in_word(letter) || letter == ':' || letter == '*' && path.ends_with("::") {
            path.push(letter);
            continue;
        }
        let whole = stems.concat() + &path;
        if letter == '{' && path.ends_with("::") {
            stems.push(path.clone());
        } else if !path.is_empty() && whole.contains("::") {
            paths.push(whole.split("::").map(str::to_owned).collect());
        }
        if letter == '}' {
            stems.pop();
        }
        path.clear();
    }
    paths
}
