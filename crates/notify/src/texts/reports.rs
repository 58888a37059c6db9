//! What the provider tells us afterwards: how a text fared, and what a guest texted back. The caller has checked who
//! is speaking.

use seatline_core::{Channel, Phone};
use seatline_engine::Result;
use seatline_store::{MessageId, MessageState, Queued, TextState};

use super::Texts;
use super::allowance::opt_out_key;
use super::twilio::Failure;
use crate::compose;

const OPT_OUT_WORDS: [&str; 8] = ["STOP", "STOPALL", "UNSUBSCRIBE", "CANCEL", "END", "QUIT", "REVOKE", "OPTOUT"];
const OPT_IN_WORDS: [&str; 3] = ["START", "UNSTOP", "YES"];

/// The time keeps a late report from being taken for another message's, after a restore that reuses row ids.
fn reference(queued: &Queued) -> String {
    format!("{}.{}", queued.id.0, queued.message.at.millis())
}

fn awaits_report(queued: &Queued) -> bool {
    let is_on_its_way = queued.state == MessageState::Sent && queued.text_state == Some(TextState::Sent);
    queued.message.channel == Channel::Sms && (is_on_its_way || queued.state == MessageState::Pending)
}

impl Texts {
    pub(super) fn status_callback(&self, queued: &Queued) -> String {
        self.links.absolute(format_args!("/sms/status/{}", reference(queued)))
    }

    /// Only a final status counts, and only the first, so reports may come in any order and any number of times.
    pub async fn hear_status(&self, about: &str, status: &str, error_code: Option<u64>) -> Result<()> {
        let (state, error) = match (status, Failure::of_code(error_code, TextState::Undelivered)) {
            ("delivered" | "read", _) => (TextState::Delivered, None),
            ("undelivered" | "failed" | "canceled", Failure::Refused(state, why)) => (state, Some(why)),
            _ => return Ok(()),
        };
        let Some(id) = about.split('.').next().and_then(|id| id.parse().ok()) else { return Ok(()) };
        let queued = self.engine.read(move |tx| tx.outbox().any_message(MessageId(id))).await?;
        let queued = queued.filter(|queued| reference(queued) == about && awaits_report(queued));
        let Some(message) = compose(&self.engine, &self.links, queued.into_iter().collect()).await?.pop() else {
            return Ok(());
        };
        if let Some(text) = message.text.as_ref().filter(|_| state == TextState::OptedOut) {
            self.set_opted_out(&text.to, true).await?;
        }
        self.settle(&message, state, error).await
    }

    /// `opt_out_type` is Twilio's own reading, which a messaging service with keywords of its own sends along.
    pub async fn hear_opt_out(&self, from: &Phone, body: &str, opt_out_type: Option<&str>) -> Result<()> {
        let word = opt_out_type.unwrap_or(body).trim_matches(|c: char| !c.is_alphanumeric()).to_uppercase();
        match word.as_str() {
            word if OPT_OUT_WORDS.contains(&word) => self.set_opted_out(from, true).await,
            word if OPT_IN_WORDS.contains(&word) => self.set_opted_out(from, false).await,
            _ => Ok(()),
        }
    }

    async fn set_opted_out(&self, number: &Phone, is_out: bool) -> Result<()> {
        let (key, now) = (opt_out_key(self.links.secret(), number), self.engine.now());
        self.engine
            .write(move |tx| if is_out { tx.outbox().opt_out(&key, now) } else { tx.outbox().opt_in(&key) })
            .await
    }
}
