//! The little that the tables need from a database driver.

use seatline_core::{Actor, Time};
use serde::de::DeserializeOwned;

use crate::value::{Cell, FromCell, Json, Value};
use crate::{Error, Result, Transaction};

/// Statements number their parameters `?1`, `?2`, …, test a list of values with `= ANY(?n)`, and may end in
/// `FOR UPDATE` or `FOR UPDATE SKIP LOCKED`. Each driver turns that into its own dialect.
///
/// Rows of one list are picked with `(list_id, id) IN (SELECT ?1, unnest(?2))`. Given `list_id = ?1` by itself,
/// PostgreSQL walks the whole list whenever its statistics are older than the list, as they are on opening day.
pub(crate) trait Sql {
    /// Returns the number of rows changed.
    fn execute(&self, statement: &str, parameters: &[Value<'_>]) -> Result<usize>;

    fn query(
        &self,
        statement: &str,
        parameters: &[Value<'_>],
        each: &mut dyn FnMut(Row<'_>) -> Result<()>,
    ) -> Result<()>;

    /// Writes rows in order. `cells` holds one row after another, each with a value for every column of the table.
    fn write(&self, table: &Table<'_>, conflict: Conflict, cells: &[Value<'_>]) -> Result<()>;

    /// Keeps other transactions that call this waiting until this one ends.
    fn lock_site(&self) -> Result<()>;

    /// The time on the database's machine, if that may be another one.
    fn clock(&self) -> Result<Option<Time>>;

    /// Text that differs between the database and a copy that takes its place. It may change at other times too.
    fn incarnation(&self) -> Result<String>;

    /// After rows were written with ids of their own, makes generated ids carry on from there.
    fn resume_ids(&self) -> Result<()>;

    /// Frees whatever this process has cached of the database's pages.
    fn free_cache(&self) -> Result<()> {
        Ok(())
    }
}

/// A table's written columns, the primary key first. Its reader and its writer both follow this order.
pub(crate) struct Table<'a> {
    pub name: &'a str,
    pub key_columns: usize,
    pub columns: &'a [&'a str],
}

/// What to do when a row's key is already there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Conflict {
    Fail,
    Keep,
    Replace,
    /// Keep the stored value wherever the new one is null.
    Merge,
    /// Replace only these columns, which spares the indexes of the rest.
    Update(&'static [&'static str]),
}

impl Table<'_> {
    /// The columns from the `first` on, qualified, for a `SELECT`.
    pub fn select(&self, first: usize) -> String {
        let qualified: Vec<_> = self.columns[first..].iter().map(|column| format!("{}.{column}", self.name)).collect();
        qualified.join(", ")
    }

    pub fn on_conflict(&self, conflict: Conflict) -> String {
        let (key, rest) = self.columns.split_at(self.key_columns);
        let rest = if let Conflict::Update(columns) = conflict { columns } else { rest };
        let assignment = |column| match conflict {
            Conflict::Merge => format!("{column} = coalesce(excluded.{column}, {}.{column})", self.name),
            _ => format!("{column} = excluded.{column}"),
        };
        match conflict {
            Conflict::Fail => String::new(),
            Conflict::Keep => "ON CONFLICT DO NOTHING".into(),
            _ => format!(
                "ON CONFLICT ({}) DO UPDATE SET {}",
                key.join(", "),
                rest.iter().map(assignment).collect::<Vec<_>>().join(", ")
            ),
        }
    }
}

/// A condition that grows together with its parameters.
pub(crate) struct Clause<'a> {
    pub text: String,
    pub parameters: Vec<Value<'a>>,
}

impl<'a> Clause<'a> {
    /// In the condition, `?n` stands for the value.
    pub fn and(&mut self, condition: &str, value: impl Into<Value<'a>>) {
        self.parameters.push(value.into());
        self.text += &format!(" AND {}", condition.replace("?n", &format!("?{}", self.parameters.len())));
    }
}

pub(crate) trait Cells {
    fn cell(&self, index: usize) -> Result<Cell<'_>>;
}

/// A result row, read from left to right.
pub(crate) struct Row<'a> {
    cells: &'a dyn Cells,
    next: usize,
}

impl<'a> Row<'a> {
    pub fn new(cells: &'a dyn Cells) -> Self {
        Self { cells, next: 0 }
    }

    pub fn cell(&self, index: usize) -> Result<Cell<'a>> {
        self.cells.cell(index)
    }

    pub fn take<T: FromCell>(&mut self) -> Result<T> {
        self.next += 1;
        T::from_cell(self.cells.cell(self.next - 1)?)
            .ok_or_else(|| Error::Damaged(format!("column {} is not a {}", self.next, std::any::type_name::<T>())))
    }

    /// A JSON column, or the type's default where it is null.
    pub fn json<T: DeserializeOwned + Default>(&mut self) -> Result<T> {
        Ok(self.take::<Option<Json<T>>>()?.map(|json| json.0).unwrap_or_default())
    }

    /// The two columns of an actor: its kind and its id.
    pub fn actor(&mut self) -> Result<Actor> {
        let kind: String = self.take()?;
        Actor::from_parts(&kind, self.take()?).ok_or_else(|| Error::Damaged(format!("`{kind}` is not an actor")))
    }

    /// Whether the next column is null, as on the empty side of an outer join.
    pub fn is_null(&self) -> Result<bool> {
        Ok(matches!(self.cells.cell(self.next)?, Cell::Null))
    }
}

/// An array of [`Value`]s from anything that converts to one.
macro_rules! values {
    ($($value:expr),* $(,)?) => { [$($crate::value::Value::from($value)),*] };
}

pub(crate) use values;

impl Transaction<'_> {
    pub(crate) fn each(
        &self,
        statement: &str,
        parameters: &[Value<'_>],
        mut each: impl FnMut(&mut Row<'_>) -> Result<()>,
    ) -> Result<()> {
        self.sql.query(statement, parameters, &mut |mut row| each(&mut row))
    }

    pub(crate) fn all<T, C: Default + Extend<T>>(
        &self,
        statement: &str,
        parameters: &[Value<'_>],
        read: impl Fn(&mut Row<'_>) -> Result<T>,
    ) -> Result<C> {
        let mut all = C::default();
        self.each(statement, parameters, |row| read(row).map(|item| all.extend([item])))?;
        Ok(all)
    }

    pub(crate) fn one<T>(
        &self,
        statement: &str,
        parameters: &[Value<'_>],
        read: impl Fn(&mut Row<'_>) -> Result<T>,
    ) -> Result<Option<T>> {
        Ok(self.all::<T, Vec<T>>(statement, parameters, read)?.pop())
    }

    pub(crate) fn exists(&self, statement: &str, parameters: &[Value<'_>]) -> Result<bool> {
        Ok(self.one(statement, parameters, |_| Ok(()))?.is_some())
    }

    pub(crate) fn put<'v, const COLUMNS: usize>(
        &self,
        table: &Table<'_>,
        conflict: Conflict,
        rows: impl IntoIterator<Item = [Value<'v>; COLUMNS]>,
    ) -> Result<()> {
        assert_eq!(COLUMNS, table.columns.len(), "a row of {}", table.name);
        let cells: Vec<_> = rows.into_iter().flatten().collect();
        if cells.is_empty() { Ok(()) } else { self.sql.write(table, conflict, &cells) }
    }
}
