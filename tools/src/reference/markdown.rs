//! What the pages are written with.

pub const NOTICE: &str =
    "<!-- Made by `cargo tools reference` from the declarations. Edit those, not this. -->";

/// With a blank line before it; or nothing, if it has no rows.
pub fn table<const N: usize>(
    headings: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    let line = |cells: [String; N]| {
        format!("| {} |\n", cells.map(|it| it.replace('|', "\\|").replace('\n', " ")).join(" | "))
    };
    match String::from_iter(rows.into_iter().map(line)) {
        body if body.is_empty() => body,
        body => format!("\n{}|{}\n{body}", line(headings.map(str::to_owned)), "---|".repeat(N)),
    }
}

pub fn code(text: &str) -> String {
    format!("`{text}`")
}
