//! A first look at a file, for someone who will say by hand what its columns hold.

use serde::{Deserialize, Serialize};

use crate::sheet::Vocabulary;
use crate::table::Table;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Survey {
    pub columns: Vec<Sampled>,
    /// What a column can be mapped to.
    pub fields: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sampled {
    pub position: usize,
    pub name: String,
    /// Its first value.
    pub sample: String,
    /// The field that it is read as or, if the file could not be read, that its name suggests.
    pub field: Option<String>,
}

impl Survey {
    const SAMPLE: usize = 60;

    pub(crate) fn of<F: Vocabulary>(table: &Table) -> Self {
        let columns = table.columns().iter().map(|column| Sampled {
            position: column.position,
            name: table.label(column).chars().take(Self::SAMPLE).collect(),
            sample: table.values(column).next().unwrap_or_default().chars().take(Self::SAMPLE).collect(),
            field: F::of_header(&column.name).map(|(field, _)| field.name().to_owned()),
        });
        Self { columns: columns.collect(), fields: F::names().map(str::to_owned).collect() }
    }
}
