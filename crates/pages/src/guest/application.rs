//! One page for all of an application's choices.

use std::sync::Arc;

use askama::Template;
use seatline_core::{Actor, Confirm, Entry, Reason, Status, WaitReason};
use seatline_engine::{Link, Purpose};
use seatline_http::page::{Choice, Frame};
use seatline_http::problem::Result;
use seatline_words::Words;

use super::{Visit, change, draw, offer, status};

#[derive(Template)]
#[template(path = "application.html")]
struct ApplicationPage {
    frame: Frame,
    words: Words,
    applicant: Option<String>,
    heading: String,
    outlook: String,
    /// The child's part in the draw, and the draw's own page.
    draw: Option<(String, String)>,
    choices: Vec<Ranked>,
    bounce: Option<String>,
    change: Option<Choice>,
    claim: Option<String>,
    reference: Option<String>,
    data_path: String,
    mail_path: Option<String>,
}

struct Ranked {
    rank: String,
    label: String,
    sentences: Vec<String>,
    steps: Vec<Choice>,
    withdraw_path: Option<String>,
}

/// What the page says that memory does not hold.
#[derive(Default)]
pub(super) struct Particulars {
    pub applicant: Option<String>,
    claim: Option<String>,
    reference: Option<String>,
}

impl Visit {
    /// The live choices that this link speaks for. Anyone can type an address, so that is those that came with it, and
    /// the person's others only if both are known to be the owner's.
    pub(super) fn choices(&self) -> Vec<&Arc<Entry>> {
        let is_proven = |entry: &Entry| {
            entry.status != Status::Unconfirmed
                && (entry.entered_by != Actor::Guest || self.list().settings().confirm != Confirm::None)
        };
        let own = self.entry();
        let has_given_way = matches!(own.end_reason, Some(Reason::BetterChoice | Reason::RequestChanged));
        let is_owners = is_proven(own) && (own.status.is_live() || own.offer.is_some() || has_given_way);
        let mut choices = self.list().choices_beside(own);
        choices.retain(|other| !other.is_erased() && (other.came_with(own) || is_owners && is_proven(other)));
        choices
    }

    pub(super) async fn particulars(&self) -> Result<Particulars> {
        let Some(first) = self.choices().first().copied() else { return Ok(Particulars::default()) };
        let Some(described) = self.describe(first).await? else {
            return Ok(Particulars::default());
        };
        let details = described.annotations.details;
        let claim = details.priority_reason.map(|reason| {
            let (settings, words) = (self.list().settings(), self.words);
            let name = settings.priority(&reason).map_or(reason.clone(), |(_, tier)| words.own(settings, &tier.name));
            match details.priority_verified {
                None => words.claim_unchecked(name),
                Some(true) => words.claim_verified(name),
                Some(false) => words.claim_rejected(name),
            }
        });
        Ok(Particulars { applicant: described.contact.applicant, claim, reference: details.application_id })
    }

    /// The same visit, to another of the person's entries.
    fn of(&self, entry: &Arc<Entry>) -> Self {
        let link =
            Link { handle: self.link.handle.clone(), list: self.link.list.clone(), entry: entry.clone(), offer: 0 };
        Self { site: self.site.clone(), link, words: self.words }
    }

    fn is_late(&self, entry: &Entry) -> bool {
        let has_closed =
            !self.head().takes_entrants() && self.head().draw.as_ref().is_some_and(|draw| draw.closing.is_some());
        has_closed && !self.head().has_frozen(entry)
    }

    fn label(&self, entry: &Entry) -> String {
        self.words.all_of(entry.pools().iter().map(|pool| self.words.choice_label(self.list(), *pool)))
    }

    /// What accepting the entry's offer would do to the person's other choices.
    pub(super) fn consequences(&self, offered: &Entry) -> Vec<String> {
        let choices = self.choices();
        let labels = |is_meant: &dyn Fn(&Entry) -> bool| {
            let labels: Vec<_> =
                choices.iter().filter(|other| is_meant(other)).map(|other| self.label(other)).collect();
            (!labels.is_empty()).then(|| self.words.all_of(labels))
        };
        let higher = labels(&|other| other.rank < offered.rank && other.status == Status::Waiting);
        let lower = labels(&|other| other.rank > offered.rank && other.status.holds_seats());
        let higher = higher.map(|labels| self.words.accepting_keeps(labels));
        higher.into_iter().chain(lower.map(|labels| self.words.accepting_gives_up(labels))).collect()
    }

    fn ranked(&self, entry: &Entry) -> Ranked {
        let (list, head, links, words) = (self.list(), self.head(), &self.site.links, self.words);
        let mut steps = Vec::new();
        let sentences = match (entry.open_offer(None, self.site.engine.now()), list.wait_reason(entry)) {
            (Ok(offer), _) => {
                let [accept, decline] = offer::answers(self, entry, offer.number);
                steps = vec![accept, decline.quietly()];
                let held = words.choice_offered(self.when(offer.deadline));
                [held].into_iter().chain(self.consequences(entry)).collect()
            }
            _ if entry.status == Status::Joined => vec![words.choice_accepted()],
            (_, Some(WaitReason::BetterChoice)) => vec![words.choice_set_aside()],
            (_, Some(WaitReason::AwaitingDraw)) if self.is_late(entry) => vec![words.choice_after_draw()],
            (_, Some(WaitReason::AwaitingDraw)) => vec![words.choice_in_draw()],
            _ => Vec::from_iter(list.position(entry).map(|position| words.choice_in_line(position))),
        };
        Ranked {
            rank: words.choice_rank(entry.rank.unwrap_or(1)),
            label: self.label(entry),
            sentences,
            withdraw_path: steps.is_empty().then(|| format!("{}/leave", links.path(Purpose::Status, head.id, entry))),
            steps,
        }
    }

    pub(super) fn application_link(&self) -> Option<Choice> {
        (self.choices().len() > 1).then(|| Choice::link(self.words.see_all_choices(), self.path(Purpose::Status)))
    }
}

/// `None` if the entry is no ranked choice, or none of the application is left.
pub(super) async fn page(visit: &Visit) -> Result<Option<String>> {
    let (choices, words) = (visit.choices(), visit.words);
    let with = |status| choices.iter().find(|choice| choice.status == status);
    let (heading, outlook) = match (with(Status::Invited), with(Status::Joined)) {
        _ if choices.is_empty() => return Ok(None),
        (Some(_), _) => (words.you_have_an_offer(), words.application_offer()),
        (_, Some(seat)) if choices.iter().any(|other| other.rank < seat.rank) => {
            (words.application_placed_heading(), words.application_placed_and_waiting())
        }
        (_, Some(_)) => (words.application_placed_heading(), words.application_placed()),
        _ if with(Status::Waiting).is_none() => {
            (words.application_unconfirmed_heading(), words.application_unconfirmed())
        }
        _ if choices.iter().any(|choice| visit.list().is_placed(choice)) && visit.list().settings().awaiting_draw => {
            (words.application_waiting_heading(), words.wait_paused())
        }
        _ if choices.iter().all(|choice| visit.is_late(choice)) && visit.list().settings().awaiting_draw => {
            (words.application_received_heading(), words.application_late())
        }
        _ if visit.list().settings().awaiting_draw => {
            (words.application_received_heading(), words.application_in_draw())
        }
        _ => (words.application_waiting_heading(), words.application_waiting()),
    };
    let Particulars { applicant, claim, reference } = visit.particulars().await?;
    let page = ApplicationPage {
        frame: Frame::of(visit.head(), &heading)
            .live_from(Some(visit.path(Purpose::Status)))
            .saving_language_to(visit.language_path()),
        words,
        applicant,
        heading,
        outlook,
        draw: draw::own_part(&visit.of(choices[0])).zip(draw::path(&visit.of(choices[0]))),
        choices: choices.iter().map(|choice| visit.ranked(choice)).collect(),
        claim,
        reference,
        data_path: visit.data_path(),
        bounce: status::bounce(visit),
        change: change::link(&visit.of(choices[0])),
        mail_path: visit.mail_path(),
    };
    Ok(Some(page.to_string()))
}
