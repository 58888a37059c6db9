//! A look at a file, for someone who will say by hand how it is read.

use serde::{Deserialize, Serialize};

use crate::options::Mapping;
use crate::question::Question;
use crate::sheet::Vocabulary;
use crate::table::Table;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Survey {
    pub columns: Vec<Sampled>,
    /// What a column can be mapped to.
    pub fields: Vec<String>,
    /// Answered or not.
    pub questions: Vec<Question>,
    /// What was given and what was remembered together, with columns by position.
    pub mapping: Mapping,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sampled {
    pub position: usize,
    pub name: String,
    /// Its first value.
    pub sample: String,
    /// The field that it is read as or, if that is not settled, that its name suggests.
    pub field: Option<String>,
}

impl Survey {
    const SAMPLE: usize = 60;

    pub(crate) fn of<F: Vocabulary>(table: &Table) -> Self {
        let columns = table.columns().iter().map(|column| Sampled {
            position: column.position,
            name: table.label(column).chars().take(Self::SAMPLE).collect(),
            sample: table
                .sample(column)
                .first()
                .map(|value| value.chars().take(Self::SAMPLE).collect())
                .unwrap_or_default(),
            field: F::of_header(&column.name).map(|(field, _)| field.name().to_owned()),
        });
        Self { columns: columns.collect(), fields: F::names().map(str::to_owned).collect(), ..Self::default() }
    }
}
