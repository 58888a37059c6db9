//! The day's requests, as a portal makes them.

use std::fmt::Arguments;

use serde::Deserialize;

use super::students::{Told, roster_id};
use super::traffic::{Answer, Call, Client, Deed, Traffic};
use crate::http::{Request, Response};

/// What a portal shows of a section, of the student, and of what it has just done.
const SHOWN: [&str; 3] = [
    "fields=code,course,section,title,instructor,credits,meetings,capacity,available,waiting",
    "fields=id,name,entries.id,entries.status,entries.pools,entries.position,entries.credits",
    "fields=id,status,position",
];

impl Traffic {
    pub fn ask_api(&self, &Call { student, key, deed }: &Call, request: &mut Request) {
        let (path, token) = (&self.list.path, &self.students.all[student].token);
        let section = |it: usize| &self.catalog.sections[it];
        let entry = |it: usize| self.students.entries[it].id.as_deref().unwrap_or_default();
        let [of_pool, of_me, of_entry] = SHOWN.map(|it| if self.mix.client == Client::Fields { it } else { "" });
        let mut get = |rest: Arguments<'_>| request.line("GET", format_args!("{path}{rest}")).bearer(token).end();
        let post = |request: &mut Request, rest: Arguments<'_>, body: Arguments<'_>| {
            request.line("POST", format_args!("{path}{rest}")).bearer(token).header("idempotency-key", key).json(body)
        };
        match deed {
            Deed::ReadSection(index) => get(format_args!("/pools/{}?{of_pool}", section(index).in_path)),
            Deed::ReadSchedule | Deed::SeeOutcome(_) => get(format_args!("/me?{of_me}")),
            Deed::Search(query) => get(format_args!("/pools?{}&{of_pool}", self.catalog.queries[query])),
            Deed::SignIn => {
                let request = request.line("POST", format_args!("{path}/sign-in"));
                match self.id_token(student) {
                    Some(token) => request.json(format_args!(r#"{{"id_token":"{token}"}}"#)),
                    None => request.bearer(&self.key).json(format_args!(r#"{{"person":"{}"}}"#, roster_id(student))),
                }
            }
            Deed::Enroll { section: index, waits } => post(
                request,
                format_args!("/entries?{of_entry}"),
                format_args!(r#"{{"pools":[{}],"wait":{waits}}}"#, section(index).quoted),
            ),
            Deed::Drop(index) => {
                post(request, format_args!("/entries/{}/cancel?{of_entry}", entry(index)), format_args!("{{}}"));
            }
            Deed::Swap { entry: old, section: index } => post(
                request,
                format_args!("/entries/{}/swap?{of_entry}", entry(old)),
                format_args!(r#"{{"pools":[{}]}}"#, section(index).quoted),
            ),
            Deed::MailSchedule => post(request, format_args!("/me/schedule/email"), format_args!("{{}}")),
        }
    }
}

pub(super) fn answer(deed: Deed, response: Response<'_>) -> Option<Answer<'_>> {
    #[derive(Deserialize)]
    struct Entry<'a> {
        id: &'a str,
        status: &'a str,
    }
    match (response.status, deed) {
        (409, _) => Some(Answer::Refused),
        (201, Deed::Enroll { .. } | Deed::Swap { .. }) | (200, Deed::Drop(_)) => {
            let Entry { id, status } = serde_json::from_slice(response.body).ok()?;
            Some(Answer::Done { told: if status == "joined" { Told::Joined } else { Told::Waiting }, id: Some(id) })
        }
        _ => None,
    }
}
