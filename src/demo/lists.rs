//! The demo's lists, made through the same commands as any other.

use std::sync::Arc;

use anyhow::{Context, Result, bail};
use seatline_core::{Action, Actor, Command, Contact, Entry, Outcome, PoolSpec, Preset, Seats, Signup, Who};
use seatline_engine::{Links, ListHandle, NewList, Purpose, Request};
use seatline_http::Site;
use serde_json::{Value, json};

use super::university;

pub struct Sample<'a> {
    pub(super) site: &'a Site,
    pub(super) actor: Actor,
}

pub fn contact(mailbox: &str) -> Contact {
    Contact { email: format!("{mailbox}@example.com").parse().ok(), ..Contact::default() }
}

pub fn signup(mailbox: &str) -> Signup {
    Signup::new(Who::Contact(contact(mailbox)))
}

impl<'a> Sample<'a> {
    pub async fn new(site: &'a Site, key: &str) -> Result<Self> {
        Ok(Self {
            site,
            actor: Actor::Key(site.engine.keys().verify_key(key).await?.context("the demo's key is unknown")?.id),
        })
    }

    /// Returns the page of an open offer.
    pub async fn event(&self) -> Result<String> {
        let settings =
            json!({"description": "Late Beethoven, by candlelight. One night only.", "accent_color": "#b4532a"});
        let list = self.list("quartet", "A string quartet at the Old Mill", Preset::Event, settings).await?;
        self.pool(&list, json!({"code": "stalls", "title": "Stalls", "capacity": 40})).await?;
        self.pool(&list, json!({"code": "balcony", "title": "Balcony", "capacity": 24})).await?;
        let couple = |number| Signup {
            pools: vec!["stalls".into()],
            party_size: Seats(2),
            ..signup(&format!("listener{number}"))
        };
        let mut entries = Vec::new();
        for number in 1..=24 {
            entries.push(self.join(&list, couple(number)).await?.id);
        }
        self.submit(&list, Command::Entry { id: entries[0], action: Action::Cancel, note: None }).await?;
        let state = list.state();
        let offered = state.entry(entries[20]).context("the first in line is gone")?;
        Ok(self.site.links.path(Purpose::Offer, state.head().id, offered))
    }

    /// Returns the sign-in link and the token of a student who has not enrolled yet.
    pub async fn term(&self) -> Result<(String, String)> {
        let now = self.site.engine.now();
        let list =
            self.list("spring", "Northgate University, spring term", Preset::Term, university::settings(now)).await?;
        let mut rehearsal = self.site.engine.preview(&list.state(), self.actor);
        university::populate(&mut rehearsal, now)?;
        rehearsal.apply(&list).await?;
        let state = list.state();
        let (head, links) = (state.head(), &self.site.links);
        let student = state.student(university::NEWCOMER).context("the roster is short")?;
        // Dated ahead, so that the link lasts as long as a demo is likely to.
        let link = links.sign_in_url(head, student, now.plus(Links::SIGN_IN));
        Ok((link.replacen(&links.absolute(""), "", 1), links.sign_in(head, student, now).0))
    }

    pub(super) async fn list(&self, slug: &str, name: &str, preset: Preset, settings: Value) -> Result<ListHandle> {
        let new = NewList {
            slug: slug.into(),
            name: name.into(),
            preset,
            time_zone: Default::default(),
            settings: serde_json::from_value(settings)?,
        };
        Ok(self.site.engine.create_list(self.actor, new, None).await?)
    }

    pub(super) async fn pool(&self, list: &ListHandle, spec: Value) -> Result<Outcome> {
        self.submit(list, Command::CreatePool(Box::new(serde_json::from_value::<PoolSpec>(spec)?))).await
    }

    pub(super) async fn join(&self, list: &ListHandle, signup: Signup) -> Result<Arc<Entry>> {
        match self.submit(list, Command::Join(Box::new(signup))).await? {
            Outcome::Entry { entry, .. } => Ok(entry),
            other => bail!("a signup gave {other:?}"),
        }
    }

    pub(super) async fn submit(&self, list: &ListHandle, command: Command) -> Result<Outcome> {
        Ok(list.submit(Request::new(self.actor, command)).await?.outcome)
    }
}
