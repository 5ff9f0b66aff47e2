//! In every crate of the workspace, imports between top-level modules run one way.
//!
//! A path counts if it starts at `crate` or climbs there by `super`. A name that the root file
//! imports belongs to the module that it comes from. `#[cfg(test)]` modules are left out.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::Path;
use std::process::Command;

use proc_macro2::TokenTree::{self, Group, Ident, Punct};
use proc_macro2::{Delimiter, TokenStream};
use serde_json::Value;

/// For each module, the modules that it imports, each with the file and line of one such import.
type Graph<'a> = BTreeMap<&'a str, BTreeMap<&'a str, &'a str>>;

fn is_test_attribute(text: &str) -> bool {
    let text = text.replace(' ', "");
    text == "[cfg(test)]" || text.starts_with("[cfg(all(test,")
}

const ITEM_KEYWORDS: [&str; 7] = ["const", "enum", "fn", "static", "struct", "trait", "type"];

#[derive(Default)]
struct Crate {
    /// Each top-level module, with the names of the items that it declares.
    modules: BTreeMap<String, BTreeSet<String>>,
    /// The paths that the root file imports.
    root_imports: Vec<Vec<String>>,
    /// A top-level module, a name that it takes from the root, and the file and line.
    references: Vec<(String, String, String)>,
}

impl Crate {
    fn read(root: &Path) -> Self {
        let mut found = Self::default();
        found.scan(tokenise(root), root, root.parent().unwrap(), &[]);
        found
    }

    /// Scans tokens of `module`, which are in `file`. Its submodules' files are in `folder`.
    fn scan(&mut self, stream: TokenStream, file: &Path, folder: &Path, module: &[String]) {
        let tokens = Vec::from_iter(stream);
        let mut rest = &tokens[..];
        let mut is_test_item = false;
        while let [token, after @ ..] = rest {
            match rest {
                [Ident(keyword), Ident(name), body, after @ ..] if keyword == "mod" => {
                    if !std::mem::take(&mut is_test_item) {
                        self.scan_module(name.to_string(), body, file, folder, module);
                    }
                    rest = after;
                    continue;
                }
                [Group(group), ..] => {
                    is_test_item &= group.delimiter() != Delimiter::Brace;
                    is_test_item |= is_test_attribute(&group.to_string());
                    self.scan(group.stream(), file, folder, module);
                }
                [Punct(mark), ..] if mark.as_char() == ';' => is_test_item = false,
                [Ident(word), ..] if module.is_empty() && word == "use" => {
                    self.root_imports.extend(paths(after));
                }
                [Ident(word), ..] if !module.is_empty() && (word == "crate" || word == "super") => {
                    let place = format!("{}:{}", file.display(), token.span().start().line);
                    for path in paths(rest) {
                        let climbs = path.iter().take_while(|part| *part == "super").count();
                        if (word == "crate" || climbs == module.len())
                            && let Some(name) = path.get(climbs.max(1))
                        {
                            self.references.push((module[0].clone(), name.clone(), place.clone()));
                        }
                    }
                }
                [Ident(word), Ident(name), ..]
                    if !module.is_empty()
                        && ITEM_KEYWORDS.iter().any(|keyword| word == keyword) =>
                {
                    self.modules.entry(module[0].clone()).or_default().insert(name.to_string());
                }
                _ => {}
            }
            rest = after;
        }
    }

    /// Scans `mod name`, whose `body` is either a block or a semicolon.
    fn scan_module(
        &mut self,
        name: String,
        body: &TokenTree,
        file: &Path,
        folder: &Path,
        parent: &[String],
    ) {
        let folder = folder.join(&name);
        let module = [parent, &[name]].concat();
        self.modules.entry(module[0].clone()).or_default();
        if let Group(block) = body {
            return self.scan(block.stream(), file, &folder, &module);
        }
        let flat = folder.with_extension("rs");
        let file = if flat.exists() { flat } else { folder.join("mod.rs") };
        self.scan(tokenise(&file), &file, &folder, &module);
    }

    /// The top-level modules that `crate::name` leads to. A `*` leads to all that the root imports.
    fn owners(&self, name: &str) -> Vec<&str> {
        if let Some((module, _)) = self.modules.get_key_value(name) {
            return vec![module];
        }
        let owners = self.root_imports.iter().filter_map(|path| {
            let first = path.iter().find(|part| *part != "crate")?;
            let (module, items) = self.modules.get_key_value(first)?;
            let last = path.last()?;
            let provides = name == "*" || last == name || last == "*" && items.contains(name);
            provides.then_some(module.as_str())
        });
        owners.collect()
    }

    /// The shortest cycle through each import that is on one, with a line for each of its edges.
    fn cycles(&self) -> BTreeSet<String> {
        let mut graph = Graph::new();
        for (from, name, place) in &self.references {
            for to in self.owners(name).into_iter().filter(|to| to != from) {
                graph.entry(from).or_default().entry(to).or_insert(place);
            }
        }
        let mut cycles = BTreeSet::new();
        for (from, imports) in &graph {
            for mut cycle in imports.keys().filter_map(|to| shortest_route(&graph, to, from)) {
                let first = (0..cycle.len()).min_by_key(|index| cycle[*index]).unwrap();
                cycle.rotate_left(first);
                cycle.push(cycle[0]);
                let edges = cycle.array_windows();
                cycles
                    .insert(edges.map(|[a, b]| format!("{a} -> {b}: {}\n", graph[a][b])).collect());
            }
        }
        cycles
    }
}

fn tokenise(file: &Path) -> TokenStream {
    engine_core::text::read(file).unwrap().parse().unwrap()
}

/// The paths that `tokens` begin with, less any `self`. A group gives several; an alias comes last.
fn paths(tokens: &[TokenTree]) -> Vec<Vec<String>> {
    match tokens {
        [Ident(first), Punct(a), Punct(b), rest @ ..] if [a.as_char(), b.as_char()] == [':'; 2] => {
            let start = if first == "self" { vec![] } else { vec![first.to_string()] };
            paths(rest).into_iter().map(|end| [start.clone(), end].concat()).collect()
        }
        [Ident(name), Ident(word), Ident(alias), ..] if word == "as" => {
            vec![vec![name.to_string(), alias.to_string()]]
        }
        [Ident(name), ..] if name == "self" => vec![vec![]],
        [Group(group), ..] => {
            let is_comma = |token: &TokenTree| token.to_string() == ",";
            Vec::from_iter(group.stream()).split(is_comma).flat_map(paths).collect()
        }
        [last, ..] => vec![vec![last.to_string()]],
        [] => vec![],
    }
}

/// The modules on a shortest chain of imports, both ends included.
fn shortest_route<'a>(graph: &Graph<'a>, from: &'a str, to: &str) -> Option<Vec<&'a str>> {
    let mut seen = BTreeSet::from([from]);
    let mut routes = VecDeque::from([vec![from]]);
    while let Some(route) = routes.pop_front() {
        let end = route[route.len() - 1];
        if end == to {
            return Some(route);
        }
        for next in graph.get(end).into_iter().flat_map(BTreeMap::keys) {
            if seen.insert(next) {
                routes.push_back([&route[..], &[next]].concat());
            }
        }
    }
    None
}

#[test]
fn no_crate_has_an_import_cycle() {
    let arguments = ["metadata", "--no-deps", "--format-version", "1"];
    let output = Command::new(env!("CARGO")).args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let metadata: Value = serde_json::from_slice(&output.stdout).unwrap();
    let mut report = String::new();
    for package in metadata["packages"].as_array().unwrap() {
        for target in package["targets"].as_array().unwrap() {
            if target["kind"][0] == "lib" || target["kind"][0] == "bin" {
                for cycle in Crate::read(Path::new(target["src_path"].as_str().unwrap())).cycles() {
                    report += &format!("\nA cycle in {}:\n{cycle}", target["name"]);
                }
            }
        }
    }
    assert!(report.is_empty(), "{report}");
}

#[test]
fn a_planted_cycle_is_found() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name, text| engine_core::files::write(&folder.path().join(name), text).unwrap();
    let cycles = || Vec::from_iter(Crate::read(&folder.path().join("lib.rs")).cycles());
    write("lib.rs", "mod a; mod b; mod c; mod d; pub use a::*; pub use c::{Old as C};");
    write("a.rs", "pub struct A;\nuse crate::{d, b::inner::B};");
    write("b/mod.rs", "pub mod inner; use super::d;");
    write("b/inner.rs", "use super::a; fn f(_: super::super::C) {}");
    write("d.rs", "");
    write(
        "c.rs",
        "// crate::a\nconst S: &str = \"crate::a\"; #[cfg(test)] mod t { use crate::a; }",
    );
    assert_eq!(cycles(), [""; 0]);

    write("c.rs", "#[cfg(test)] mod t;\n\nfn f() { crate::A::new(); }");
    let [a, b, c] = [&["a.rs"][..], &["b", "inner.rs"], &["c.rs"]].map(|parts| {
        folder.path().join(std::path::PathBuf::from_iter(parts)).display().to_string()
    });
    assert_eq!(cycles(), [format!("a -> b: {a}:2\nb -> c: {b}:1\nc -> a: {c}:3\n")]);
}
