//! A mapping that is kept for the next file with the same columns.

use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::options::Mapping;
use crate::table::{Table, name_key};

/// What stands in for a cell of these is personal data, and is right for one file only.
const PERSONAL: &[&str] = &[
    "email",
    "phone",
    "name",
    "first_name",
    "last_name",
    "applicant",
    "id",
    "person",
    "referral_code",
    "referred_by",
    "metadata",
    "accessibility_needs",
    "application_id",
    "priority_reason",
];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Remembered {
    /// Each column's position, and its name as [`name_key`] spells it.
    columns: Vec<(usize, String)>,
    /// Its columns are given by position.
    mapping: Mapping,
}

impl Remembered {
    pub(crate) fn new(table: &Table, mapping: &Mapping) -> Self {
        let mut mapping = mapping.clone();
        mapping.values.retain(|replacement| !PERSONAL.contains(&replacement.field.to_lowercase().as_str()));
        Self { columns: keys(table), mapping }
    }

    /// The same for files that have the same columns, in any order.
    pub fn shape(&self) -> String {
        let mut names: Vec<_> = self.names().collect();
        names.sort_unstable();
        names.join(",")
    }

    pub fn is_blank(&self) -> bool {
        self.mapping == Mapping::default()
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().map(|(_, name)| name.as_str())
    }

    /// The mapping for this table, if it has all the same columns and few others. With it comes how many others.
    fn applied_to(&self, table: &Table) -> Option<(usize, Mapping)> {
        let mut unclaimed = keys(table);
        let mut find = |name: &String| Some(unclaimed.remove(unclaimed.iter().position(|(_, own)| own == name)?).0);
        let moves = self.columns.iter().map(|(was, name)| Some((format!("#{was}"), format!("#{}", find(name)?))));
        let moves: Vec<_> = moves.collect::<Option<_>>()?;
        let mut mapping = self.mapping.clone();
        for (_, column) in &mut mapping.map {
            *column = moves.iter().find(|(was, _)| was == column).map(|(_, now)| now.clone()).unwrap_or_default();
        }
        (unclaimed.len() * 3 <= self.columns.len()).then_some((unclaimed.len(), mapping))
    }
}

fn keys(table: &Table) -> Vec<(usize, String)> {
    table.columns().iter().map(|column| (column.position, name_key(&column.name))).collect()
}

/// The given mapping with its columns by position, and what an earlier file's adds to it.
pub(crate) fn recall(table: &Table, given: &Mapping, earlier: &[Remembered]) -> Result<[Mapping; 2], Error> {
    let mut given = given.clone();
    for (field, name) in &mut given.map {
        *field = field.trim().to_owned();
        *name = match name.trim() {
            "" => String::new(),
            name => format!("#{}", table.find(field, name)?.position),
        };
    }
    let closest = earlier.iter().filter_map(|earlier| earlier.applied_to(table)).min_by_key(|(others, _)| *others);
    let mut added = closest.map(|(_, mapping)| mapping).unwrap_or_default();
    added.map.retain(|(field, column)| {
        !given
            .map
            .iter()
            .any(|(own, own_column)| own == field && own != "ignore" || own_column == column && !column.is_empty())
    });
    added.values.retain(|old| !given.values.iter().any(|new| (&new.field, &new.from) == (&old.field, &old.from)));
    added.assume.retain(|name, _| !given.assume.contains_key(name));
    added.term.take_if(|_| given.term.is_some());
    added.date_order.take_if(|_| given.date_order.is_some());

    given.map.extend(added.map.clone());
    given.values.extend(added.values.clone());
    given.assume.extend(added.assume.clone());
    given.term = given.term.or(added.term.clone());
    given.date_order = given.date_order.or(added.date_order);
    Ok([given, added])
}
