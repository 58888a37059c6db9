//! The part of Jinja that templates are written in: variables, a few filters, and `if`.
//!
//! Fuel bounds steps but not memory: a few assignments, or one `*`, can make a string of any size. So a template is
//! first held to a language that has neither, which also finds an unknown name in a branch that no preview takes.

use std::io;
use std::sync::LazyLock;

use minijinja::{Environment, ErrorKind, Value, filters};

const FUEL: u64 = 5_000;
const MOST_BYTES: usize = 64 * 1024;
/// These two bound how deep the compiler recurses.
const MOST_TAGS: usize = 100;
const MOST_TAG_BYTES: usize = 300;

const STATEMENTS: [&str; 4] = ["if", "elif", "else", "endif"];
const KEYWORDS: [&str; 8] = ["if", "else", "and", "or", "not", "in", "true", "false"];
const FILTERS: [&str; 4] = ["upper", "lower", "title", "capitalize"];

static JINJA: LazyLock<Environment<'static>> = LazyLock::new(|| {
    let mut jinja = Environment::empty();
    jinja.set_fuel(Some(FUEL));
    jinja.add_filter("upper", filters::upper);
    jinja.add_filter("lower", filters::lower);
    jinja.add_filter("title", filters::title);
    jinja.add_filter("capitalize", filters::capitalize);
    jinja
});

/// The error is a sentence that names the line. `vet` says what is wrong with a variable's name, if anything.
pub(crate) fn render(source: &str, values: Value, vet: impl Fn(&str) -> Result<(), String>) -> Result<String, String> {
    check(source, vet)?;
    let mut output = Bounded(Vec::new());
    let rendered =
        JINJA.template_from_str(source).and_then(|template| template.render_captured_to(values, &mut output).map(drop));
    rendered.map_err(|error| match error.kind() {
        ErrorKind::WriteFailure | ErrorKind::OutOfFuel => "It comes out too long".into(),
        kind => format!(
            "Line {}: {}",
            error.line().unwrap_or(1),
            error.detail().map_or_else(|| kind.to_string(), str::to_owned)
        ),
    })?;
    Ok(String::from_utf8_lossy(&output.0).into_owned())
}

fn check(source: &str, vet: impl Fn(&str) -> Result<(), String>) -> Result<(), String> {
    let (mut rest, mut tags) = (source, 0);
    while let Some(start) = rest.find('{') {
        let opening = &rest[start..];
        let checked = match opening.get(..2) {
            Some("{#") => opening[2..].split_once("#}").map(|(_, after)| after).ok_or("a comment is not closed".into()),
            Some("{{" | "{%") if tags == MOST_TAGS => Err(format!("there are more than {MOST_TAGS} tags")),
            Some(open @ ("{{" | "{%")) => {
                tags += 1;
                check_tag(&opening[2..], open == "{%", &vet)
            }
            _ => Ok(&opening[1..]),
        };
        let line = || source[..source.len() - opening.len()].matches('\n').count() + 1;
        rest = checked.map_err(|fault| format!("Line {}: {fault}", line()))?;
    }
    Ok(())
}

/// Takes what follows a tag's opening, and gives what follows its close.
fn check_tag(inside: &str, is_statement: bool, vet: impl Fn(&str) -> Result<(), String>) -> Result<&str, String> {
    let close = if is_statement { "%}" } else { "}}" };
    let unclosed = || format!("a tag is not closed with {close}, or is too long");
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    let (mut rest, mut wants_statement, mut wants_filter) = (inside, is_statement, false);
    while inside.len() - rest.len() <= MOST_TAG_BYTES {
        if let Some(after) = rest.strip_prefix(close) {
            return Ok(after);
        }
        let length = match rest.chars().next().ok_or_else(unclosed)? {
            quote @ ('"' | '\'') => {
                let text = rest[1..].split_once(quote).ok_or("a quotation is not closed")?.0;
                if text.contains('\\') {
                    return Err("a quotation cannot hold a backslash".into());
                }
                text.len() + 2
            }
            first if is_in_word(first) => {
                let word = rest.split(|c| !is_in_word(c)).next().unwrap_or(rest);
                if wants_statement && !STATEMENTS.contains(&word) {
                    return Err(format!("`{word}` is not one of {}", STATEMENTS.join(", ")));
                } else if wants_filter && !FILTERS.contains(&word) {
                    return Err(format!("`{word}` is not one of the filters {}", FILTERS.join(", ")));
                } else if !(wants_statement || wants_filter || KEYWORDS.contains(&word) || word.parse::<u32>().is_ok())
                {
                    vet(word)?;
                }
                (wants_statement, wants_filter) = (false, false);
                word.len()
            }
            '|' => {
                wants_filter = true;
                1
            }
            ' ' | '\t' | '\r' | '\n' | '(' | ')' | '=' | '!' | '~' | '-' => 1,
            '}' | '{' => return Err(unclosed()),
            other => return Err(format!("`{other}` cannot be used inside a tag")),
        };
        rest = &rest[length..];
    }
    Err(unclosed())
}

struct Bounded(Vec<u8>);

impl io::Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > MOST_BYTES {
            Err(io::ErrorKind::StorageFull.into())
        } else {
            self.0.write(bytes)
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
