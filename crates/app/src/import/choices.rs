//! All that someone can say about how to import a file.

use seatline_core::{Capability, Invalid, Preset, Rule, Time, words};
use seatline_tables::Mapping;
use serde::{Deserialize, Serialize};

words! {
    /// What a file holds.
    #[derive(Default)]
    pub enum ImportKind {
        Catalog = "catalog",
        People = "people",
        #[default]
        Entries = "entries",
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Choices {
    pub kind: ImportKind,
    #[serde(flatten)]
    pub mapping: Mapping,
    /// Takes nothing from the mapping of an earlier file with the same columns, and replaces that.
    pub forget: bool,
    /// Rows that cannot be read, and those that the list refuses.
    pub skip_bad_rows: bool,
    pub skip_refused: bool,
    pub cancel_missing: bool,
    /// Tells nobody whose pool moves or is cancelled.
    pub is_silent: bool,
    pub overrides: Vec<Rule>,
    /// The file is the truth: what it drops or lacks is ended.
    pub sync: bool,
    /// Even if that is an implausible share.
    pub force: bool,
    /// When the file was made. Whoever's entries have changed here since is left for the next.
    pub as_of: Option<Time>,
}

impl Choices {
    pub fn of(kind: ImportKind) -> Self {
        Self { kind, ..Self::default() }
    }

    /// Refuses those that mean nothing together.
    pub fn check(&self, preset: Preset) -> Result<(), Invalid> {
        let is_entries = self.kind == ImportKind::Entries;
        let faults = [
            ("notify", self.is_silent && self.kind == ImportKind::Entries, "is only for a catalog or a roster"),
            ("force", self.force && !self.sync, "is only for a sync"),
            ("as_of", self.as_of.is_some() && !(self.sync && is_entries), "is only for a sync of entries"),
            (
                "sync",
                self.sync && self.kind == ImportKind::People && !preset.has(Capability::Roster),
                "withdraws people only from a term",
            ),
        ];
        faults
            .into_iter()
            .find(|(_, is_so, _)| *is_so)
            .map_or(Ok(()), |(field, _, message)| Err(Invalid::new(field, message)))
    }

    pub(super) fn skips_refused(&self) -> bool {
        self.skip_bad_rows || self.skip_refused
    }
}
