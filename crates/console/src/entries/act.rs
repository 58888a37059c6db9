//! Doing one thing to one entry or to many, after showing whom it will affect.

use seatline_app::entries::{Acted, act_on_each, with_companions};
use seatline_app::{UseCase, least_role_for};
use seatline_core::ActionKind;
use seatline_core::Effect;
use seatline_engine::Condition;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

use axum::response::{IntoResponse, Response};
use seatline_core::List;
use seatline_core::input::check_count;
use seatline_core::{EntryId, Invalid, limit};
use seatline_engine::{Described, Error};
use seatline_http::body::Key;
use seatline_http::problem::{Problem, Result};
use seatline_words::english::grouped;

use super::action::{self, Button};
use super::{called, table};
use crate::StaffRequest;
use crate::shown;
use crate::ui::{Answers, Control, Form, Panel, Posted, Screen, Tone};

const MOST_MOVES_SHOWN: usize = 10;

fn state_field(entry: EntryId) -> String {
    format!("shown_{entry}")
}

/// A boost was previewed from a position, so it is bound to that too.
fn state(list: &List, kind: ActionKind, entry: EntryId) -> String {
    let entry = list.entry(entry);
    let position = entry.filter(|_| kind == ActionKind::Boost).and_then(|entry| list.position(entry));
    format!("{}{}", shown::digest(entry), position.unwrap_or(0))
}

struct Plan {
    kind: ActionKind,
    button: Button,
    entries: Vec<Described>,
    /// The host came from the stand, and goes back to it.
    is_from_stand: bool,
}

impl Plan {
    async fn read(request: &mut StaffRequest, answers: &Answers) -> Result<Self> {
        let kind = answers.require("do")?;
        let (button, least) = (action::button(kind).ok_or_else(action::not_offered)?, least_role_for(kind));
        if request.role < least {
            return Err(Problem::forbidden(format!("This needs the {least} role on this list.")));
        }
        let number = |text: &str| {
            text.parse().ok().and_then(EntryId::new).ok_or_else(|| Invalid::new("chosen", "is not an entry"))
        };
        let mut ids: Vec<_> = answers.all("chosen").map(number).collect::<Result<_, _>>()?;
        check_count("chosen", ids.len(), limit::BULK_STEP)?;
        if kind == ActionKind::Invite {
            ids = with_companions(&request.list, ids);
        }
        if let Some(most) = request.role.most_at_once().filter(|most| ids.len() > *most) {
            return Err(Problem::forbidden(format!("A host acts on at most {most} entries at a time. Ask a manager.")));
        }
        let mut found = request.member.site.engine.entries(&mut request.list, ids.clone()).await?;
        let entries = ids.iter().filter_map(|id| found.remove(id)).collect();
        Ok(Self {
            kind,
            button,
            is_from_stand: answers.text("from") == Some("stand"),
            entries: request.site.engine.describe(&request.list, entries).await?,
        })
    }

    fn back(&self, request: &StaffRequest) -> String {
        match &self.entries[..] {
            _ if self.is_from_stand => request.at("/stand"),
            [only] => request.entry_page(only.entry.id),
            _ => request.at("/entries"),
        }
    }

    async fn screen(&self, request: &StaffRequest, answers: &Answers) -> Screen {
        let Self { kind, button, entries, is_from_stand } = self;
        let suited: Vec<_> = entries.iter().filter(|one| (button.suits)(&request.list, &one.entry)).cloned().collect();
        let screen = request.screen(format!("{}: {}", button.label, whom(&suited))).within("Back", self.back(request));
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
        let has_groups = *kind == ActionKind::Invite && suited.iter().any(|one| one.entry.group().is_some());
        let together = has_groups.then_some("A group is invited together, so all of its members are below.");
        let named = |form: Form| {
            let states =
                suited.iter().map(|one| (state_field(one.entry.id), state(&request.list, *kind, one.entry.id)));
            form.hiding([("do", kind)])
                .hiding(is_from_stand.then_some(("from", "stand")))
                .hiding(suited.iter().map(|one| ("chosen", one.entry.id)))
                .hiding(states)
        };
        let (here, mut controls) = (request.at("/entries/act"), action::controls(request, *kind, &first.entry));
        controls.extend(action::tells(*kind).then(Control::silence));
        let places = answers.whole::<i32>("priority_boost").ok().flatten().filter(|_| *kind == ActionKind::Boost);
        let form = match places {
            Some(places) => named(Form::post(here))
                .hiding([("priority_boost", places)])
                .with([Control::reason()])
                .submit(button.label),
            None if *kind == ActionKind::Boost => named(Form::get(here)).with(controls).submit("Preview"),
            None if action::is_grave(*kind) => {
                named(Form::post(here)).with(controls).with([Control::reason()]).submit_gravely(button.label)
            }
            None => named(Form::post(here)).with(controls).with([action::note(*kind)]).submit(button.label),
        };
        let after = if places.is_some() { self.preview(request, answers).await } else { None };
        let moves = suited.iter().take(MOST_MOVES_SHOWN).filter_map(|one| {
            let after = after.as_ref()?;
            let (from, to) = (request.list.position(&one.entry)?, after.position(after.entry(one.entry.id)?)?);
            Some(format!("{} goes from #{} to #{}.", called(one), grouped(from), grouped(to)))
        });
        (screen.about(button.consequence))
            .panel(
                Panel::default()
                    .call_out(Tone::Warning, left_out)
                    .call_out(Tone::Plain, together)
                    .call_out(Tone::Plain, moves)
                    .form(form),
            )
            .panel(Panel::bare().table(table(request, &request.list, &suited, None, "")))
    }

    async fn use_cases(&self, request: &StaffRequest, answers: &Answers) -> Result<Vec<(EntryId, UseCase<Acted>)>> {
        let Some(first) = self.entries.first() else { return Ok(Vec::new()) };
        if self.kind == ActionKind::SwapForAny && self.entries.len() > 1 {
            return Err(Invalid::new("chosen", "must be one patient, since each wants something else").into());
        }
        let action = action::read(request, self.kind, first.entry.id, answers).await?;
        Ok(act_on_each(&request.list, self.entries.iter().map(|one| &*one.entry), &action, answers.text("reason")))
    }

    /// The list as it would be afterwards.
    async fn preview(&self, request: &StaffRequest, answers: &Answers) -> Option<Arc<List>> {
        let (use_cases, mut preview) = (self.use_cases(request, answers).await.ok()?, request.preview());
        // One that is refused here is refused in earnest too, and reported then.
        use_cases
            .into_iter()
            .fold(None, |after, (_, use_case)| preview.run(use_case).ok().map(|done| done.list).or(after))
    }

    /// Gives each entry's condition. All are judged as the first is asked, since one's change may affect the next.
    fn conditions(&self, answers: &Answers) -> impl Fn(EntryId) -> Option<Condition> + use<> {
        let shown = |one: &Described| (one.entry.id, answers.string(&state_field(one.entry.id)));
        let (kind, shown) = (self.kind, Vec::from_iter(self.entries.iter().map(shown)));
        // A form that names nobody's state was not shown. In one that does, whoever it lacks has joined a group since.
        let was_shown = shown.iter().any(|(_, shown)| shown.is_some());
        let judged = Arc::new((shown, OnceLock::new()));
        move |id| {
            let judged = judged.clone();
            let holds = move |list: &List| {
                let changed = judged.1.get_or_init(|| {
                    let changed = judged.0.iter().filter(|(id, shown)| *shown != Some(state(list, kind, *id)));
                    BTreeSet::from_iter(changed.map(|(id, _)| *id))
                });
                // A group goes together, and those who move together were previewed together.
                if matches!(kind, ActionKind::Invite | ActionKind::Boost) {
                    changed.is_empty()
                } else {
                    !changed.contains(&id)
                }
            };
            was_shown.then(|| Condition(Arc::new(holds)))
        }
    }

    /// Returns the news. If nothing at all was done, the first refusal is the answer.
    async fn carry_out(&self, request: &StaffRequest, answers: &Answers, key: &Key) -> Result<String> {
        let condition = self.conditions(answers);
        let as_shown = |(id, use_case): (EntryId, UseCase<Acted>)| {
            (id, use_case.only_if(condition(id)).notify(answers.notifies()))
        };
        let (ids, use_cases): (Vec<_>, _) = self.use_cases(request, answers).await?.into_iter().map(as_shown).unzip();
        let mut results = BTreeMap::from_iter(ids.into_iter().zip(request.caller(key).run_each(use_cases).await?));
        let (mut done, mut refused, mut has_changed) = (Vec::new(), Vec::new(), false);
        for (one, result) in self.entries.iter().filter_map(|one| Some((one, results.remove(&one.entry.id)?))) {
            match result {
                Ok(acted) => {
                    has_changed |= acted.value.effect != Effect::Unchanged;
                    done.push(one.clone());
                }
                Err(error @ (Error::Rejected(_) | Error::Changed)) => refused.push((one, Problem::from(error))),
                Err(error) => return Err(Problem::from(error).after_commit()),
            }
        }
        let news =
            format!("{} {}.", if has_changed { self.button.done } else { "Nothing needed changing for" }, whom(&done));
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

pub(super) async fn ask_first(mut request: StaffRequest, answers: Answers) -> Result<Response> {
    Ok(Plan::read(&mut request, &answers).await?.screen(&request, &answers).await.into_response())
}

pub(super) async fn act(mut request: StaffRequest, Posted(answers, key): Posted) -> Result<Response> {
    let plan = Plan::read(&mut request, &answers).await?;
    Ok(match plan.carry_out(&request, &answers, &key).await {
        Ok(news) => request.done(&plan.back(&request), news),
        Err(problem) if problem.code() == "changed" => {
            request.refresh().await?;
            Plan::read(&mut request, &answers).await?.screen(&request, &answers).await.refused(&answers, problem)
        }
        Err(problem) => plan.screen(&request, &Answers::default()).await.refused(&answers, problem),
    })
}
