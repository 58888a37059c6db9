//! What staff can do to an entry: who may, when it applies, what it asks for, and the command that it comes to.

use seatline_core::{Action, Command, Edit, Entry, Invalid, Invitees, List, Role, Status, Time, words};
use seatline_words::ENGLISH;

use super::search::MOST_IN_A_MENU;
use crate::StaffRequest;
use crate::ui::{Answers, Control};

words! {
    pub enum StaffAction {
        Invite = "invite",
        Accept = "accept",
        Decline = "decline",
        Extend = "extend",
        Reach = "reach",
        Confirm = "confirm",
        Boost = "boost",
        Front = "front",
        Tier = "tier",
        Swap = "swap",
        Finish = "finish",
        Reinstate = "reinstate",
        Cancel = "cancel",
        Disqualify = "disqualify",
    }
}

impl StaffAction {
    /// Its button, what it will do, and what it has done.
    fn words(self) -> [&'static str; 3] {
        match self {
            Self::Invite => {
                ["Invite", "A seat is held for them ahead of their turn, and they are sent an offer.", "Invited"]
            }
            Self::Accept => ["Accept for them", "They take the seat that is on offer, and are told.", "Accepted for"],
            Self::Decline => ["Decline for them", "The seat that is on offer goes back to the line.", "Declined for"],
            Self::Extend => [
                "Extend the offer",
                "They get longer to answer, and are sent the new deadline.",
                "Extended the offer of",
            ],
            Self::Reach => [
                "I have told them",
                "You have told them of the offer yourself, so their time to answer starts now.",
                "Started the time of",
            ],
            Self::Confirm => {
                ["Confirm", "You vouch for their address. They take their place, and are told.", "Confirmed"]
            }
            Self::Boost => ["Boost", "They move in the line. Nobody is told.", "Boosted"],
            Self::Front => {
                ["Move to the front", "They go ahead of everyone in their tier. Nobody is told.", "Moved up"]
            }
            Self::Tier => [
                "Change tier",
                "A lower tier goes ahead of a higher one, whatever the order of arrival.",
                "Changed the tier of",
            ],
            Self::Swap => {
                ["Swap", "They give up what they have only when they get the new seats, and are then told.", "Swapped"]
            }
            Self::Finish => {
                ["Mark as finished", "Their seat has been used, and is free for the next in line.", "Finished"]
            }
            Self::Reinstate => [
                "Reinstate",
                "They go back in line at their old place, and are told. Nobody loses a seat.",
                "Reinstated",
            ],
            Self::Cancel => {
                ["Cancel entry", "They leave the list, and any seat goes to the next in line.", "Cancelled"]
            }
            Self::Disqualify => {
                ["Disqualify", "They are removed, and whoever referred them loses the credit.", "Disqualified"]
            }
        }
    }

    pub fn label(self) -> &'static str {
        self.words()[0]
    }

    pub fn consequence(self) -> &'static str {
        self.words()[1]
    }

    pub fn done(self) -> &'static str {
        self.words()[2]
    }

    pub fn is_grave(self) -> bool {
        matches!(self, Self::Decline | Self::Cancel | Self::Disqualify)
    }

    pub fn least_role(self) -> Role {
        if matches!(self, Self::Boost | Self::Front | Self::Tier | Self::Disqualify) {
            Role::Manager
        } else {
            Role::Host
        }
    }

    /// Whether it is worth offering. The core has the last word.
    pub fn suits(self, list: &List, entry: &Entry) -> bool {
        match self {
            Self::Invite | Self::Front => entry.status == Status::Waiting,
            Self::Accept | Self::Decline | Self::Extend => entry.status == Status::Invited,
            Self::Reach => entry.offer.as_ref().is_some_and(|offer| offer.is_unreached()),
            Self::Confirm => entry.status == Status::Unconfirmed,
            Self::Boost | Self::Tier => matches!(entry.status, Status::Unconfirmed | Status::Waiting),
            Self::Swap => matches!(entry.status, Status::Waiting | Status::Joined) && list.pool_count() > 1,
            Self::Finish => entry.status == Status::Joined,
            Self::Reinstate => !entry.status.is_live() && !entry.is_erased(),
            Self::Cancel => entry.status.is_live(),
            Self::Disqualify => entry.status != Status::Disqualified,
        }
    }

    /// What it asks for besides a reason, with defaults that suit the first entry.
    pub fn controls(self, desk: &StaffRequest, first: &Entry) -> Vec<Control> {
        match self {
            Self::Boost => vec![
                Control::of("number", "priority_boost", "Places to move up")
                    .hint("A negative number moves them down.")
                    .required(),
            ],
            Self::Tier => vec![super::named::tier_control(desk.list.settings(), first.tier).required()],
            Self::Extend => {
                let later =
                    first.offer.as_ref().map(|offer| offer.deadline.plus(desk.list.settings().offer_window.duration()));
                let whole_minute = later.map(|later| Time::from_millis(later.millis() / 60_000 * 60_000 + 60_000));
                vec![
                    Control::instant("response_deadline", "New deadline", &desk.head().time_zone, whole_minute)
                        .required(),
                ]
            }
            Self::Swap => vec![
                match desk.list.pool_count() {
                    ..=MOST_IN_A_MENU => {
                        let pools = desk
                            .list
                            .innermost_pools()
                            .map(|pool| (&pool.spec.code, ENGLISH.choice_label(&desk.list, pool.id)));
                        Control::checkboxes("pools", "What they get instead", pools)
                    }
                    _ => Control::text("pools", "Codes of what they get instead")
                        .hint("Part several with commas.")
                        .required(),
                },
                Control::check("wait", "If that is full, wait for it", false),
            ],
            _ => Vec::new(),
        }
    }

    pub fn command(self, list: &List, entry: &Entry, answers: &Answers) -> Result<Command, Invalid> {
        let note = answers.string("reason");
        let edit = |edit| Action::Edit(Box::new(edit));
        let boosted = |places: i32| edit(Edit { boost: Some(entry.boost.saturating_add(places)), ..Edit::default() });
        let action = match self {
            Self::Invite => return Ok(Command::Invite { whom: Invitees::Chosen(vec![entry.id]), note }),
            Self::Accept => Action::Accept { offer: None },
            Self::Decline => Action::Decline { offer: None },
            Self::Extend => {
                Action::Extend { deadline: answers.require_instant("response_deadline", &list.head().time_zone)? }
            }
            Self::Reach => Action::Reach { offer: None },
            Self::Confirm => Action::Confirm,
            Self::Boost => boosted(list.boost_for_places(entry, answers.require_whole("priority_boost")?)),
            Self::Front => boosted(list.places_to_front(entry)),
            Self::Tier => edit(Edit { tier: Some(answers.require_whole("tier")?), ..Edit::default() }),
            Self::Swap => {
                let is_ticked = answers.all("pools").all(|code| list.pool_by_code(code).is_some());
                let pools =
                    if is_ticked { answers.all("pools").map(str::to_owned).collect() } else { answers.items("pools") };
                Action::Swap { pools, wait: Some(answers.flag("wait")), credits: None }
            }
            Self::Finish => Action::Finish,
            Self::Reinstate => Action::Reinstate,
            Self::Cancel => Action::Cancel,
            Self::Disqualify => Action::Disqualify,
        };
        Ok(Command::Entry { id: entry.id, action, note })
    }
}
