//! Some of a list's people, chosen by what their entries are.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::entry::{Details, Entry};
use crate::field::answer_text;
use crate::flaw::Flaw;
use crate::id::PoolId;
use crate::input::{Invalid, Object, check_line, check_metadata, limit};
use crate::language::Language;
use crate::list::List;
use crate::rules::is_same_course;
use crate::status::Status;

/// All that is given must hold of one entry.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Segment {
    /// Left out, it is any of `waiting`, `invited` and `joined`.
    pub status: Option<Status>,
    /// The code of a pool that it holds or waits for, or that such a pool lies within.
    pub pool: Option<String>,
    /// The same, for any section of a course.
    pub course: Option<String>,
    /// Its `source`, or else its `utm.source`.
    pub source: Option<String>,
    /// The language that its person is written to in.
    pub language: Option<Language>,
    /// Keys, each with the text, number or boolean that it must have.
    #[schema(value_type = Option<Object>)]
    pub metadata: Option<Object>,
}

impl Segment {
    pub fn check(&self, list: &List) -> Result<(), Invalid> {
        let checked = || {
            self.pool.as_deref().map(|code| list.named_pool("pool", code)).transpose()?;
            check_line("source", self.source.as_deref().unwrap_or_default(), limit::LINE)?;
            self.metadata.as_ref().map_or(Ok(()), check_metadata)?;
            let is_taught = |course: &String| list.pools().any(|pool| is_same_course(pool.spec.course_name(), course));
            if let Some((key, _)) = self.metadata.iter().flatten().find(|(_, value)| answer_text(value).is_none()) {
                Err(Invalid::new(format!("metadata.{key}"), Flaw::NotText))
            } else if self.status == Some(Status::Unconfirmed) {
                Err(Invalid::new("status", Flaw::NotTheirAddress))
            } else if !self.course.iter().all(is_taught) {
                Err(Invalid::new("course", Flaw::NotOffered))
            } else {
                Ok(())
            }
        };
        checked().map_err(|invalid: Invalid| invalid.within("filter"))
    }

    /// Whether anything is asked of an entry, so that a student who has none is not among them.
    pub fn is_about_entries(&self) -> bool {
        *self != Self { language: self.language.clone(), ..Self::default() }
    }

    pub fn needs_details(&self) -> bool {
        self.source.is_some() || self.metadata.is_some()
    }

    /// As far as can be told without its details and its person's contact.
    pub fn could_have(&self, list: &List, entry: &Entry) -> bool {
        let is_meant = |pool: &PoolId| {
            self.pool.iter().all(|code| list.chain(*pool).any(|cap| cap.spec.code == *code))
                && self.course.iter().all(|course| is_same_course(list.pool(*pool).spec.course_name(), course))
        };
        let is_in_the_pool = || match (entry.pools(), entry.offer.as_ref()) {
            ([], _) if entry.status == Status::Waiting => list.serving(&entry.ask).iter().any(is_meant),
            ([], Some(last)) => last.pools.iter().any(is_meant),
            (pools, _) => pools.iter().any(is_meant),
        };
        let is_on_the_list = entry.status.is_live() && entry.status != Status::Unconfirmed;
        self.status.map_or(is_on_the_list, |status| status == entry.status)
            && !entry.is_erased()
            && (self.pool.is_none() && self.course.is_none() || is_in_the_pool())
    }

    pub fn has_details(&self, details: &Details) -> bool {
        let source = details.source.as_ref().or(details.utm.as_ref().and_then(|utm| utm.source.as_ref()));
        let answer = |key: &String| details.metadata.as_ref()?.get(key).and_then(answer_text);
        self.source.iter().all(|wanted| source == Some(wanted))
            && self.metadata.iter().flatten().all(|(key, wanted)| answer(key) == answer_text(wanted))
    }
}
