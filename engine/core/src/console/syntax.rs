//! Words are separated by spaces, `;` ends a command and `//` begins a comment. Double quotes
//! protect all three, and inside them `""` is one quotation mark. A backslash is always itself,
//! so Windows paths need no care.

use crate::{Origin, Problem};

/// One command of a script.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statement {
    /// The command's name, then its arguments. Never empty.
    pub words: Vec<String>,
    /// The line that it is on.
    pub origin: Origin,
}

/// Parses every line of a script.
pub fn parse_script(source: &str, file: &Origin) -> Result<Vec<Statement>, Problem> {
    Ok(parse_lines(source, file).collect::<Result<Vec<_>, _>>()?.concat())
}

/// The statements of each line in turn, or what is wrong with it.
pub fn parse_lines(
    source: &str,
    file: &Origin,
) -> impl Iterator<Item = Result<Vec<Statement>, Problem>> {
    source.lines().zip(1..).map(|(line, number)| {
        let origin = file.at(number);
        let commands = parse_line(line).map_err(|cause| origin.problem(cause))?;
        Ok(commands.into_iter().map(|words| Statement { words, origin: origin.clone() }).collect())
    })
}

/// Splits one line into commands, and each of those into words.
pub fn parse_line(line: &str) -> Result<Vec<Vec<String>>, &'static str> {
    let mut commands = vec![];
    let mut words = vec![];
    let mut word: Option<String> = None;
    let mut quoted = false;
    let mut letters = line.chars().peekable();
    while let Some(letter) = letters.next() {
        match letter {
            '"' if quoted && letters.next_if_eq(&'"').is_some() => {
                word.get_or_insert_default().push('"')
            }
            '"' => {
                quoted = !quoted;
                word.get_or_insert_default();
            }
            _ if quoted => word.get_or_insert_default().push(letter),
            '/' if letters.peek() == Some(&'/') => break,
            ';' => {
                words.extend(word.take());
                commands.push(std::mem::take(&mut words));
            }
            _ if letter.is_whitespace() => words.extend(word.take()),
            _ => word.get_or_insert_default().push(letter),
        }
    }
    if quoted {
        return Err("a quotation mark is never closed");
    }
    words.extend(word);
    commands.push(words);
    commands.retain(|words| !words.is_empty());
    Ok(commands)
}

/// Writes words as one command that [`parse_line`] reads back unchanged.
pub fn join(words: &[String]) -> String {
    let protect = |word: &String| {
        let special = |letter: char| letter.is_whitespace() || letter == ';' || letter == '"';
        if word.is_empty() || word.contains(special) || word.contains("//") {
            format!("\"{}\"", word.replace('"', "\"\""))
        } else {
            word.clone()
        }
    };
    words.iter().map(protect).collect::<Vec<_>>().join(" ")
}
