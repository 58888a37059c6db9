//! The day's requests, as a browser makes them.

use std::cell::RefCell;
use std::fmt::Arguments;

use super::students::Told;
use super::traffic::{Answer, Call, Deed, Traffic};
use crate::api::{Session, refusal};
use crate::http::{Request, Response};
use crate::{Result, Stage};

impl Traffic {
    pub fn ask_for_page(&self, call @ &Call { student, key, deed }: &Call, request: &mut Request) {
        let (slug, token) = (&self.list.slug, &self.students.all[student].token);
        let section = |it: usize| &self.catalog.sections[it].in_path;
        let entry = |it: usize| self.students.entries[it].number.unwrap_or_default();
        let mut get = |rest: Arguments<'_>| request.page("GET", format_args!("/l/{slug}{rest}"), token).end();
        let post = |request: &mut Request, rest: Arguments<'_>, fields: Arguments<'_>| {
            request.page("POST", format_args!("/l/{slug}{rest}"), token).form(key, fields);
        };
        match deed {
            Deed::ReadSection(index) => get(format_args!("/catalog/{}", section(index))),
            Deed::ReadSchedule => get(format_args!("/schedule")),
            Deed::SeeOutcome(index) => get(format_args!("/schedule?asked={}", section(index))),
            Deed::Search(query) => get(format_args!("/catalog?{}", self.catalog.queries[query])),
            // A browser's own way leads through the provider, whose work is no part of the load.
            Deed::SignIn => self.ask_api(call, request),
            Deed::Enroll { section: index, waits } => {
                let intent = if waits { "wait" } else { "enroll" };
                post(request, format_args!("/enroll/{}", section(index)), format_args!("intent={intent}"));
            }
            Deed::Drop(index) => post(request, format_args!("/leave/{}", entry(index)), format_args!("")),
            Deed::Swap { entry: old, section: index } => post(
                request,
                format_args!("/enroll/{}", section(index)),
                format_args!("intent=swap&give_up={}", entry(old)),
            ),
            Deed::MailSchedule => post(request, format_args!("/schedule"), format_args!("")),
        }
    }

    /// Learns the numbers of the student's entries. Each card has a link to its section, and then one to leave it.
    pub fn read_schedule(&mut self, student: usize, response: Response<'_>) -> bool {
        let (own, entries) = (&self.students.all[student].entries, &mut self.students.entries);
        if own.iter().any(|entry| entries[*entry].number.is_none()) {
            for card in response.page().split("/enroll/").skip(1) {
                let code = card.split('"').next();
                let number = card.split_once("/leave/").and_then(|(_, rest)| rest.split('"').next()?.parse().ok());
                let is_shown =
                    |entry: &&usize| code == Some(&self.catalog.sections[entries[**entry].section as usize].in_path);
                if let Some(entry) = own.iter().find(is_shown) {
                    entries[*entry].number = number.max(entries[*entry].number);
                }
            }
        }
        response.status == 200
    }
}

pub(super) fn answer(deed: Deed, response: Response<'_>) -> Option<Answer<'_>> {
    let told = if matches!(deed, Deed::Enroll { waits: true, .. }) { Told::Waiting } else { Told::Joined };
    match response.status {
        303 => Some(Answer::Done { told, id: None }),
        409 => Some(Answer::Refused),
        _ => None,
    }
}

/// Has everyone look at their schedule who has an entry that they could not yet name on a page.
pub(super) async fn learn_numbers(stage: &Stage, traffic: &RefCell<Traffic>) -> Result<()> {
    let look = async |session: &mut Session, student: usize| {
        {
            let traffic = traffic.borrow();
            let mut own = traffic.students.all[student].entries.iter();
            if own.all(|entry| traffic.students.entries[*entry].number.is_some()) {
                return Ok(());
            }
            traffic.ask_for_page(&Call { student, key: 0, deed: Deed::ReadSchedule }, &mut session.connection.request);
        }
        let what = "reading a schedule";
        stage.step("Reading their schedules", student);
        let read = |response: Response<'_>| match traffic.borrow_mut().read_schedule(student, response) {
            true => Ok(()),
            false => Err(refusal(what, response)),
        };
        session.deliver(what, read).await
    };
    let students = traffic.borrow().students.len();
    stage.api.each(students, look).await
}
