//! API keys.

use std::collections::BTreeSet;
use std::time::Duration;

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use seatline_app::records;
use seatline_app::records::ApiKey;
use seatline_core::{Head, Invalid, Role, Scope, Zone};
use seatline_http::problem::{Problem, Result};
use seatline_http::request::Path;
use seatline_words::ENGLISH;

use crate::ui::{Answers, Cell, Control, Form, Link, Panel, Posted, Screen, Table, Tone};
use crate::{Member, Need, Pages};

const KEYS: &str = "/staff/keys";

pub(super) fn pages() -> Pages {
    let owner = Need::Site(Role::Owner);
    Pages::asking_again()
        .get(KEYS, owner, async |member: Member| show_keys(&member).await)
        .post(KEYS, owner, create_key)
        .get("/staff/keys/{id}/revoke", owner, show_revoke)
        .post("/staff/keys/{id}/revoke", owner, revoke_key)
}

async fn keys_and_lists(member: &Member) -> Result<(Vec<ApiKey>, Vec<Head>)> {
    Ok(records::api_keys(&member.site.engine).await?)
}

const COLUMNS: [&str; 6] = ["Name", "Access", "Lists", "Made", "State", "Action"];

fn cells(key: &ApiKey, heads: &[Head]) -> [Cell; 4] {
    let names: Vec<_> = heads.iter().filter(|head| key.scope.covers(head.id)).map(|head| head.name.as_str()).collect();
    [
        Cell::text(&key.name),
        Cell::text(if key.scope.is_read_only { "Read only" } else { "Read and write" }),
        Cell::text(if key.scope.lists.is_some() { names.join(", ") } else { "Every list".into() }),
        Cell::text(ENGLISH.when(Zone::default().at(key.created_at))),
    ]
}

async fn show_keys(member: &Member) -> Result<Screen> {
    let (mut keys, heads) = keys_and_lists(member).await?;
    keys.reverse();
    keys.sort_by_key(|key| key.revoked_at.is_some());
    let rows = keys.iter().map(|key| {
        let state = match key.revoked_at {
            Some(_) => [Cell::badge("Revoked", Tone::Plain), Cell::default()],
            None if !key.works_at(member.site.engine.now()) => [Cell::badge("Expired", Tone::Plain), Cell::default()],
            None => [
                Cell::badge("Active", Tone::Good)
                    .note(key.expires_at.map(|time| format!("Until {}", ENGLISH.when(Zone::default().at(time))))),
                Cell::text("Revoke").to(format!("{KEYS}/{}/revoke", key.id)),
            ],
        };
        cells(key, &heads).into_iter().chain(state)
    });
    let access = [
        ("read", "Read only\nChanges nothing, and sees no links, secrets or sensitive answers."),
        ("write", "Read and write\nDoes all that the API can."),
    ];
    let lists = Control::checkboxes("lists", "Only these lists", heads.iter().map(|head| (&head.slug, &head.name)))
        .hint("With none ticked it reaches every list, including those that are made later.");
    let form = Form::post(KEYS)
        .with([
            Control::text("name", "Name").hint("Who or what will use it. This goes on the record.").required(),
            Control::radios("access", "Access", access).value("read"),
            Control::menu(
                "days",
                "Expires",
                [("", "Never"), ("7", "In 7 days"), ("30", "In 30 days"), ("90", "In 90 days"), ("365", "In a year")],
            ),
        ])
        .with((!heads.is_empty()).then_some(lists));
    Ok(member
        .screen("API keys")
        .about("A key lets a program of yours use the API.")
        .panel(Panel::bare().table(Table::new(COLUMNS, "No keys yet.").rows(rows)))
        .panel(Panel::new("New key").form(form.submit("Create key"))))
}

fn scope(answers: &Answers, heads: &[Head]) -> Result<Scope, Invalid> {
    let find = |slug| heads.iter().find(|head| head.slug == slug).map(|head| head.id);
    let lists: Option<BTreeSet<_>> = answers.all("lists").map(find).collect();
    let lists = lists.ok_or_else(|| Invalid::new("lists", "names a list that does not exist"))?;
    Ok(Scope { lists: (!lists.is_empty()).then_some(lists), is_read_only: answers.text("access") != Some("write") })
}

async fn create_key(member: Member, Posted(answers, _): Posted) -> Result<Response> {
    let created = async {
        let (name, scope) = (answers.require::<String>("name")?, scope(&answers, &keys_and_lists(&member).await?.1)?);
        let lifetime = answers.whole::<u16>("days")?.map(|days| Duration::from_secs(u64::from(days) * 86_400));
        Ok((member.site.engine.keys().create_key(member.actor(), &name, scope, lifetime).await?, name))
    };
    let (key, name) = match created.await {
        Ok(created) => created,
        Err(problem) => return Ok(show_keys(&member).await?.refused(&answers, problem)),
    };
    let panel = Panel::new(name)
        .call_out(Tone::Warning, ["Copy it now. It is not stored, so it cannot be shown again."])
        .code(&key)
        .say("Try it:")
        .code(format!("curl {} -H 'Authorization: Bearer {key}'", member.site.links.absolute("/api/v1/lists")))
        .links([Link::new("Done", KEYS).main()]);
    Ok(member
        .screen("Your new key")
        .within("API keys", KEYS)
        .panel(panel)
        .with_status(StatusCode::CREATED)
        .into_response())
}

async fn key_in(path: &Path, member: &Member) -> Result<(ApiKey, Vec<Head>)> {
    let (keys, heads) = keys_and_lists(member).await?;
    let key = keys.into_iter().find(|key| key.id.to_string() == path.last);
    Ok((key.ok_or_else(|| Problem::not_found("key"))?, heads))
}

async fn show_revoke(member: Member, path: Path) -> Result<Screen> {
    let (key, heads) = key_in(&path, &member).await?;
    let panel = Panel::default()
        .facts(COLUMNS.into_iter().zip(cells(&key, &heads)))
        .say("Whatever uses this key is shut out at once. That cannot be undone.")
        .form(Form::post(&member.path).submit_gravely("Revoke key").or_back_to(KEYS));
    Ok(member.screen("Revoke this key?").within("API keys", KEYS).panel(panel))
}

async fn revoke_key(member: Member, path: Path) -> Result<Response> {
    let (key, _) = key_in(&path, &member).await?;
    member.site.engine.keys().revoke_key(member.actor(), key.id).await?;
    Ok(member.done(KEYS, format!("The key {} is revoked.", key.name)))
}
