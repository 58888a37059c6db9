//! `?fields=`: answering with only some members. Most of an entry is empty, and a portal shows a few.

use seatline_core::{Invalid, limit};
use utoipa::openapi::path::{ParameterBuilder, ParameterIn};
use utoipa::openapi::{Object, OpenApi, Type};

use crate::{entry_view, people, pools};

/// For each kind of object, a bit for each member, in the order in which they are written.
#[derive(Clone, Copy)]
pub(crate) struct Fields {
    pub entry: u128,
    pub pool: u128,
    pub me: u128,
}

const ENTRY: &[&[&str]] = &[entry_view::ENTRY, entry_view::NAMED, &["status_url"]];
const POOL: &[&[&str]] = &[pools::SPEC, pools::COUNTS];
const ME: &[&[&str]] = &[people::PERSON, people::RECORD, &["entries"]];

fn bit(names: &[&[&str]], name: &str) -> Result<u128, Invalid> {
    let index = names.iter().copied().flatten().position(|known| *known == name).ok_or_else(|| {
        Invalid::new(
            "fields",
            format!("has `{}`, which is not a field of this answer", String::from_iter(name.chars().take(limit::CODE))),
        )
    });
    Ok(1 << index?)
}

impl Fields {
    pub const ALL: Self = Self { entry: u128::MAX, pool: u128::MAX, me: u128::MAX };

    /// `path` is what follows the list's slug. It is read before anything is changed, so a misspelling costs nothing.
    pub fn of(path: &str, query: &str) -> Result<Self, Invalid> {
        let mut fields = None;
        for (_, names) in form_urlencoded::parse(query.as_bytes()).filter(|(name, _)| name == "fields") {
            let fields = fields.get_or_insert(Self { entry: 0, pool: 0, me: 0 });
            names.split(',').try_for_each(|name| fields.add(path, name.trim()))?;
        }
        Ok(fields.unwrap_or(Self::ALL))
    }

    fn add(&mut self, path: &str, name: &str) -> Result<(), Invalid> {
        match (path, name.strip_prefix("entries.")) {
            ("me", Some(name)) => {
                (self.me, self.entry) = (self.me | bit(ME, "entries")?, self.entry | bit(ENTRY, name)?)
            }
            ("me", None) => {
                self.me |= bit(ME, name)?;
                self.entry |= if name == "entries" { u128::MAX } else { 0 };
            }
            _ if path.starts_with("pools") => self.pool |= bit(POOL, name)?,
            _ => self.entry |= bit(ENTRY, name)?,
        }
        Ok(())
    }
}

/// Gives the parameter to each operation that answers with entries, and to those that read pools or the student.
pub(crate) fn declare(document: &mut OpenApi) {
    let about =
        "Only these fields of each item, separated by commas. Those of a student's entries are `entries.id` and so on.";
    let parameter = ParameterBuilder::new().name("fields").parameter_in(ParameterIn::Query).description(Some(about));
    let parameter = parameter.schema(Some(Object::with_type(Type::String))).build();
    for (path, item) in document.paths.paths.iter_mut().filter(|(path, _)| path.starts_with("/api/v1/lists/{slug}/")) {
        let reads = item.get.iter_mut().map(|operation| (operation, &["Entry", "Me", "Pool"][..]));
        let writes = item.post.iter_mut().chain(&mut item.patch).map(|operation| (operation, &["Entry"][..]));
        for (operation, kinds) in reads.chain(writes) {
            let answers = serde_json::json!(operation.responses).to_string();
            let answers_with = |kind: &&str| {
                [format!("schemas/{kind}\""), format!("schemas/Collection_{kind}\"")]
                    .iter()
                    .any(|it| answers.contains(it))
            };
            if kinds.iter().any(answers_with)
                && (path.contains("/entries") || path.contains("/pools") || path.ends_with("/me"))
            {
                operation.parameters.get_or_insert_default().push(parameter.clone().into());
            }
        }
    }
}
