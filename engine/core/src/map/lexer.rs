//! Splits a map's text on demand, because what `{` means depends on where it stands.

use crate::{Origin, Problem, text};

pub struct Lexer<'a> {
    rest: &'a str,
    line: u32,
    file: &'a Origin,
}

impl<'a> Lexer<'a> {
    pub fn new(source: &'a str, file: &'a Origin) -> Self {
        Self { rest: source, line: 1, file }
    }

    /// The line of the next token.
    pub fn line(&mut self) -> u32 {
        self.peek();
        self.line
    }

    pub fn here(&mut self) -> Origin {
        self.file.at(self.line())
    }

    /// The first character of the next token.
    pub fn peek(&mut self) -> Option<char> {
        loop {
            // Space at the very end is not counted, so that errors there name the last real line.
            let token = self.rest.trim_start();
            if token.is_empty() {
                return None;
            }
            self.take(self.rest.len() - token.len());
            if !token.starts_with("//") && !token.starts_with(';') {
                return token.chars().next();
            }
            self.take_until(|c| c == '\n');
        }
    }

    /// Consumes `symbol` if it is next.
    pub fn eat(&mut self, symbol: char) -> bool {
        let found = self.peek() == Some(symbol);
        if found {
            self.take(symbol.len_utf8());
        }
        found
    }

    pub fn expect(&mut self, symbol: char) -> Result<(), Problem> {
        if self.eat(symbol) { Ok(()) } else { Err(self.unexpected(&format!("`{symbol}`"))) }
    }

    /// The error for finding the next token where `wanted` should be.
    pub fn unexpected(&mut self, wanted: &str) -> Problem {
        let here = self.here();
        let found = self.rest.split_whitespace().next();
        let found = found.map_or("the end of the file".to_owned(), text::quote);
        here.problem(format!("expected {wanted}, found {found}"))
    }

    pub fn number(&mut self) -> Result<f64, Problem> {
        self.peek();
        let ends_number = |c: char| c.is_whitespace() || "()[]{}/;".contains(c);
        let word = self.rest.split(ends_number).next().unwrap_or_default();
        match word.parse::<f64>() {
            Ok(value) if value.is_finite() => {
                self.take(word.len());
                Ok(value)
            }
            _ => Err(self.unexpected("a number")),
        }
    }

    /// A quoted string, or else everything up to the next space.
    pub fn word(&mut self) -> Result<String, Problem> {
        match self.peek() {
            Some('"') => self.quoted(),
            Some(_) => Ok(self.take_until(char::is_whitespace).to_owned()),
            None => Err(self.unexpected("a name")),
        }
    }

    pub fn quoted(&mut self) -> Result<String, Problem> {
        let start = self.here();
        self.expect('"')?;
        let mut value = String::new();
        loop {
            value += self.take_until(|c| c == '"');
            if self.rest.is_empty() {
                return Err(start.problem("this quotation mark is never closed"));
            }
            self.take(1);
            // A Windows path may end in a backslash, which must not escape the closing mark.
            let next = self.rest.trim_start();
            let ends_line = self.rest[..self.rest.len() - next.len()].contains('\n');
            let ends_value = ends_line && next.starts_with(['"', '{', '}', '/']);
            if ends_value || !value.ends_with('\\') {
                return Ok(value);
            }
            value.pop();
            value.push('"');
        }
    }

    fn take_until(&mut self, stop: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest.find(stop).unwrap_or(self.rest.len()))
    }

    fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.line += taken.matches('\n').count() as u32;
        self.rest = rest;
        taken
    }
}
