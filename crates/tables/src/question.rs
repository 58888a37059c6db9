//! What only the person who has the file can say.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::table::Column;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    pub topic: Topic,
    /// Whole sentences.
    pub text: String,
    /// Each answer as its option spells it, and what it means.
    pub answers: Vec<(String, String)>,
    /// The one that has been given.
    pub answer: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    /// What the column at this position holds. An answer is a field, or `ignore`.
    Column(usize),
    /// What a field's cells with this text mean.
    Value {
        field: String,
        from: String,
    },
    Term,
    /// A reading that is only likely, by its name.
    Doubt(String),
}

impl Question {
    pub(crate) fn new(
        topic: Topic,
        text: String,
        answers: impl IntoIterator<Item = (impl Into<String>, impl Into<String>)>,
    ) -> Self {
        let answers = answers.into_iter().map(|(word, meaning)| (word.into(), meaning.into())).collect();
        Self { topic, text, answers, answer: None }
    }

    /// `reason` continues a sentence that begins with the column.
    pub(crate) fn of_column(column: &Column, reason: &str, fields: &[&str]) -> Self {
        let read = fields.iter().map(|field| (*field, format!("read it as `{field}`")));
        let text = format!("C{} {reason}.", &column.to_string()[1..]);
        Self::new(Topic::Column(column.position), text, read.chain([("ignore", "leave it out".into())]))
    }

    /// The command line's option that gives this answer.
    pub fn option(&self, answer: &str) -> String {
        match &self.topic {
            Topic::Column(position) => format!("--map {answer}=#{position}"),
            Topic::Value { field, from } => format!("--value {}", quoted(&format!("{field}:{from}={answer}"))),
            Topic::Term => format!("--term {}", quoted(answer)),
            Topic::Doubt(name) => format!("--assume {name}={answer}"),
        }
    }
}

impl fmt::Display for Question {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text)?;
        let options: Vec<_> = self.answers.iter().map(|(word, meaning)| (self.option(word), meaning)).collect();
        let width = options.iter().map(|(option, _)| option.chars().count()).max().unwrap_or(0);
        options.iter().try_for_each(|(option, meaning)| write!(formatter, "\n  {option:width$}  {meaning}"))
    }
}

/// As one word of a shell's command, in which nothing from a file can run.
pub(crate) fn quoted(text: &str) -> String {
    if !text.starts_with('#') && text.chars().all(|c| c.is_alphanumeric() || "-_=:/.,#+".contains(c)) {
        return text.to_owned();
    }
    format!("'{}'", text.replace(char::is_control, " ").replace('\'', r"'\''"))
}
