//! Doing one thing to one entry or to many, after showing whom it will affect.

use axum::response::{IntoResponse, Response};
use seatline_core::List;
use seatline_core::input::check_count;
use seatline_core::{EntryId, Invalid, Outcome, Rejection, limit};
use seatline_engine::{Described, Error};
use seatline_http::body::Key;
use seatline_http::problem::{Problem, Result};
use seatline_words::english::grouped;

use super::action::StaffAction;
use super::{called, table};
use crate::StaffRequest;
use crate::shown;
use crate::ui::{Answers, Control, Form, Panel, Posted, Screen, Tone};

const MOST_MOVES_SHOWN: usize = 10;

fn state_field(entry: EntryId) -> String {
    format!("shown_{entry}")
}

struct Plan {
    deed: StaffAction,
    entries: Vec<Described>,
}

impl Plan {
    async fn read(desk: &mut StaffRequest, answers: &Answers) -> Result<Self> {
        let deed: StaffAction = answers.require("deed")?;
        if desk.role < deed.least_role() {
            return Err(Problem::forbidden(format!("This needs the {} role on this list.", deed.least_role())));
        }
        let number = |text: &str| {
            text.parse().ok().and_then(EntryId::new).ok_or_else(|| Invalid::new("chosen", "is not an entry"))
        };
        let ids: Vec<_> = answers.all("chosen").map(number).collect::<Result<_, _>>()?;
        check_count("chosen", ids.len(), limit::BULK_STEP)?;
        if let Some(most) = desk.role.most_at_once().filter(|most| ids.len() > *most) {
            return Err(Problem::forbidden(format!("A host acts on at most {most} entries at a time. Ask a manager.")));
        }
        let mut found = desk.member.site.engine.entries(&mut desk.list, ids.clone()).await?;
        let entries = ids.iter().filter_map(|id| found.remove(id)).collect();
        Ok(Self { deed, entries: desk.site.engine.describe(&desk.list, entries).await? })
    }

    fn back(&self, desk: &StaffRequest) -> String {
        match &self.entries[..] {
            [only] => desk.entry_page(only.entry.id),
            _ => desk.at("/entries"),
        }
    }

    fn screen(&self, desk: &StaffRequest, answers: &Answers) -> Screen {
        let Self { deed, entries } = self;
        let suited: Vec<_> = entries.iter().filter(|one| deed.suits(&desk.list, &one.entry)).cloned().collect();
        let screen = desk.screen(format!("{}: {}", deed.label(), whom(&suited))).within("Back", self.back(desk));
        let Some(first) = suited.first() else {
            let why = if entries.is_empty() {
                "Nobody was chosen. Go back and tick some rows."
            } else {
                "This does not apply to anyone who was chosen."
            };
            return screen.panel(Panel::bare().call_out(Tone::Warning, [why]));
        };
        let left_out = entries.len() - suited.len();
        let left_out = (left_out > 0)
            .then(|| format!("It does not apply to {} of those chosen, who are left out.", grouped(left_out)));
        let named = |form: Form| {
            let states =
                suited.iter().map(|one| (state_field(one.entry.id), shown::digest(desk.list.entry(one.entry.id))));
            form.hiding([("deed", deed)]).hiding(suited.iter().map(|one| ("chosen", one.entry.id))).hiding(states)
        };
        let (here, controls) = (desk.at("/entries/act"), deed.controls(desk, &first.entry));
        let places = answers.whole::<i32>("priority_boost").ok().flatten().filter(|_| *deed == StaffAction::Boost);
        let form = match places {
            Some(places) => named(Form::post(here))
                .hiding([("priority_boost", places)])
                .with([Control::reason()])
                .submit(deed.label()),
            None if *deed == StaffAction::Boost => named(Form::get(here)).with(controls).submit("Preview"),
            None if deed.is_grave() => {
                named(Form::post(here)).with(controls).with([Control::reason()]).submit_gravely(deed.label())
            }
            None => named(Form::post(here)).with(controls).with([Control::reason()]).submit(deed.label()),
        };
        let after = places.and_then(|_| self.preview(desk, answers));
        let moves = suited.iter().take(MOST_MOVES_SHOWN).filter_map(|one| {
            let after = after.as_ref()?;
            let (from, to) = (desk.list.position(&one.entry)?, after.position(after.entry(one.entry.id)?)?);
            Some(format!("{} goes from #{} to #{}.", called(one), grouped(from), grouped(to)))
        });
        (screen.about(deed.consequence()))
            .panel(Panel::default().call_out(Tone::Warning, left_out).call_out(Tone::Plain, moves).form(form))
            .panel(Panel::bare().table(table(desk, &desk.list, &suited, None, "")))
    }

    /// The list as it would be afterwards. Several who move together keep their order, so some may pass fewer.
    fn preview(&self, desk: &StaffRequest, answers: &Answers) -> Option<List> {
        let mut dry_run = desk.site.engine.preview(&desk.list, desk.actor());
        for one in &self.entries {
            // One that is refused here is refused in earnest too, and reported then.
            let _ = dry_run.attempt(self.deed.command(&desk.list, &one.entry, answers).ok()?);
        }
        Some(dry_run.list().clone())
    }

    /// Returns the news. If nothing at all was done, the first refusal is the answer.
    async fn carry_out(&self, desk: &StaffRequest, answers: &Answers, key: &Key) -> Result<String> {
        let mut commands = Vec::new();
        for one in &self.entries {
            let (id, command) = (one.entry.id, self.deed.command(&desk.list, &one.entry, answers)?);
            commands
                .push((shown::still(answers, &state_field(id), move |list| shown::digest(list.entry(id))), command));
        }
        let results = desk.caller(key).submit_each(commands).await?;
        let (mut done, mut refused) = (Vec::new(), Vec::new());
        for (one, result) in self.entries.iter().zip(results) {
            match result.map(|decided| decided.outcome) {
                Ok(Outcome::Invited { mut skipped, .. }) if !skipped.is_empty() => {
                    refused.push((one, Problem::from(Rejection::from(skipped.remove(0).1))))
                }
                Ok(_) => done.push(one.clone()),
                Err(error @ (Error::Rejected(_) | Error::Changed)) => refused.push((one, error.into())),
                Err(error) => return Err(Problem::from(error).after_commit()),
            }
        }
        let news = format!("{} {}.", self.deed.done(), whom(&done));
        match refused.first() {
            None => Ok(news),
            Some((_, problem)) if done.is_empty() => Err(problem.clone()),
            Some((one, problem)) => {
                Ok(format!("{news} {} could not be. {}: {}", grouped(refused.len()), called(one), problem.detail()))
            }
        }
    }
}

fn whom(entries: &[Described]) -> String {
    match entries {
        [] => "nobody".into(),
        [only] => called(only),
        _ => format!("{} entries", grouped(entries.len())),
    }
}

pub(super) async fn ask_first(mut desk: StaffRequest, answers: Answers) -> Result<Response> {
    Ok(Plan::read(&mut desk, &answers).await?.screen(&desk, &answers).into_response())
}

pub(super) async fn act(mut desk: StaffRequest, Posted(answers, key): Posted) -> Result<Response> {
    let plan = Plan::read(&mut desk, &answers).await?;
    Ok(match plan.carry_out(&desk, &answers, &key).await {
        Ok(news) => desk.done(&plan.back(&desk), news),
        Err(problem) => plan.screen(&desk, &Answers::default()).refused(&answers, problem),
    })
}
