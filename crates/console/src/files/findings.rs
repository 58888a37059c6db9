//! What the work on an upload found, in the words that its page shows.

use seatline_app::import::{Fault, Report};
use seatline_tables::{Error as FileError, Survey};
use seatline_words::ENGLISH;
use seatline_words::english::capitalised;
use serde::{Deserialize, Serialize};

/// What the latest job found.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Findings {
    pub survey: Survey,
    pub report: Option<Report>,
    /// Why it cannot be imported as it is.
    pub fault: Option<String>,
    /// Bad cells: the row, the column and what is wrong.
    pub problems: Vec<(usize, Option<String>, String)>,
    pub bad_rows: usize,
    pub needs_date_order: bool,
    pub ends_too_much: bool,
    /// Something that the reader should know before going on.
    pub caution: Option<String>,
    /// Entries written, and to write.
    pub progress: Option<(usize, usize)>,
}

impl Findings {
    /// In words that point to the page's controls, where the reader's own point to flags.
    pub fn with_fault(mut self, fault: Fault) -> Self {
        let named = |field: &str| field_label(field).to_lowercase();
        self.fault = Some(match fault {
            Fault::File(FileError::Cells { problems, rows, needs_date_order, .. }) => {
                let cells =
                    problems.into_iter().map(|it| (it.row, it.column.map(|column| column.to_string()), it.message));
                (self.problems, self.bad_rows, self.needs_date_order) = (cells.collect(), rows.len(), needs_date_order);
                if needs_date_order {
                    "The dates could be read in two ways. Say below whether the day or the month comes first."
                } else if self.survey.questions.iter().any(|question| question.answer.is_none()) {
                    "Some values are not known. Say below what they mean, or correct the file and upload it again."
                } else {
                    "Some cells cannot be read. Correct them and upload the file again, or choose to skip their rows."
                }
                .into()
            }
            Fault::File(FileError::Questions(questions)) => match questions.len() {
                1 => "The file raises a question. Answer it below.".into(),
                count => format!("The file raises {count} questions. Answer them below."),
            },
            Fault::File(FileError::MissingColumn { field, .. }) => {
                format!("No column was recognised as the {}. Choose it below.", named(field))
            }
            Fault::File(FileError::AmbiguousColumn { field, columns }) => {
                let columns = ENGLISH.any_of(columns.iter().map(ToString::to_string));
                format!("The {} could be {columns}. Choose one below.", named(&field))
            }
            Fault::File(FileError::MappedTwice { field }) => {
                format!("Two columns are chosen as the {}. Keep one.", named(&field))
            }
            fault => sentence(&fault.to_string()),
        });
        self
    }
}

pub fn field_label(field: &str) -> String {
    let label = match field {
        "id" | "person" => "student ID",
        "email" => "email address",
        "priority" => "priority (highest first)",
        "priority_boost" => "boost",
        "rank" => "rank among their choices",
        "metadata" => "other answers (from an export)",
        "title.section" => "section's own title",
        "term.year" => "year of the term",
        "location.building" => "building",
        "cross_list" => "cross-list ID",
        "cross_listed" => "also listed as",
        "order" => "order number",
        "opens_at" => "time ticket",
        field => &field.replace("utm.", "UTM ").replace(['_', '.'], " "),
    };
    capitalised(label)
}

pub fn sentence(text: &str) -> String {
    format!("{}.", capitalised(text.trim_end_matches('.')))
}
