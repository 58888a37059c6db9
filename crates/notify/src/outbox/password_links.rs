//! Mailing staff their password links. These stay out of `messages`, which API keys can read.

use seatline_core::Zone;
use seatline_engine::accounts::PasswordLink;
use seatline_engine::{Links, Result};
use seatline_store::{Delivery, DueLink};

use super::{LEASE, LONGEST_OUTAGE_PAUSE, Outbox, backoff};
use crate::letter::{Letter, step};
use crate::mail::lay_out_in;
use crate::smtp::Failure;

impl Outbox {
    /// Sends at most one, so that they and guests' mail take turns. It is tried again for as long as it works.
    pub(super) async fn send_password_link(&mut self) -> Result<()> {
        let now = self.engine.now();
        if !self.engine.read(move |tx| tx.has_due_link(now)).await? {
            return Ok(());
        }
        self.wait_for_turn().await;
        let now = self.engine.now();
        let Some(due) = self.engine.write(move |tx| tx.lease_link(now, now.plus(LEASE))).await? else { return Ok(()) };
        let mail = lay_out_in(Default::default(), letter(&self.links, &due), due.staff.email.clone());
        let id = format!("staff.{}.{}.seatline", due.staff.id, due.expires_at.millis());
        let delivery = match self.smtp.send(&mail, &id, now).await {
            Ok(()) => Delivery::Sent,
            Err(Failure::Refused(error)) => Delivery::Failed { error },
            Err(Failure::Outage(error) | Failure::Deferred(error)) => {
                Delivery::Retry { at: self.engine.now().plus(backoff(due.attempts, LONGEST_OUTAGE_PAUSE)), error }
            }
        };
        if let Delivery::Failed { error } | Delivery::Retry { error, .. } = &delivery {
            tracing::warn!(error, "a password link could not be mailed");
        }
        self.engine.write(move |tx| tx.record_link_delivery(&due.hash, &delivery, now)).await
    }
}

fn letter(links: &Links, due: &DueLink) -> Letter {
    let site = links.public_url().host_str().unwrap_or_default();
    let (heading, text, footnote) = match due.staff.password_hash {
        Some(_) => (
            "Reset your password",
            format!("Someone asked for a new password for your staff account at {site}."),
            "If you did not expect this, ignore it, and your password stays as it is.",
        ),
        None => (
            "Choose your password",
            format!("You have been given a staff account at {site}."),
            "If you did not expect this, you can ignore it.",
        ),
    };
    let terms = format!("The link works once, until {}. Do not pass it on.", Zone::default().describe(due.expires_at));
    Letter {
        list_name: "Seatline".into(),
        subject: format!("{heading} for Seatline"),
        heading: heading.into(),
        paragraphs: vec![text, terms],
        action: step("Choose a password", links.absolute(PasswordLink::mailed(links.secret(), &due.nonce).path())),
        extras: Vec::new(),
        footnote: footnote.into(),
        unsubscribe_url: None,
    }
}
