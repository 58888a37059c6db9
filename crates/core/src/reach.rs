//! How a person is reached: by mail, by text, or not at all.
//!
//! `can_text` is the one fact here that is the site's and not the list's: whether texts go anywhere.

use crate::entry::Channel;
use crate::message::MessageKind;
use crate::person::Person;
use crate::settings::{Confirm, GuestField, Settings};

impl Person {
    /// Whether messages may go to them that way.
    pub fn has(&self, channel: Channel) -> bool {
        match channel {
            Channel::Email => self.has_email && !self.has_bounced,
            Channel::Sms => self.has_phone && !self.declines_texts,
        }
    }
}

impl MessageKind {
    /// Nobody agreed to news by text, and students' own requests are made by address.
    pub fn may_be_texted(self) -> bool {
        !matches!(
            self,
            Self::MovedUp
                | Self::News
                | Self::Milestone
                | Self::AddressChanged
                | Self::MissedOffers
                | Self::SignIn
                | Self::Schedule
                | Self::CartWithdrawn
                | Self::PetitionWaiting
                | Self::PetitionAnswered
                | Self::Advised
                | Self::OverrideGranted
                | Self::OverrideWithdrawn
        )
    }

    pub fn is_about_an_open_offer(self) -> bool {
        matches!(self, Self::Offer | Self::Reminder)
    }

    /// Whether mail may stand in for a text that did not get through. It could not prove a number to be theirs.
    pub fn may_fall_back(self) -> bool {
        self != Self::Confirm
    }
}

impl Settings {
    /// Whether the list's form takes a phone number with no email address.
    pub fn phone_may_stand_alone(&self, can_text: bool) -> bool {
        self.asks_for(GuestField::Phone)
            && match self.confirm {
                Confirm::None | Confirm::Sms => true,
                Confirm::Email => can_text && self.channel == Channel::Sms,
                Confirm::SignIn => false,
            }
    }

    pub fn sends_confirmations(&self) -> bool {
        matches!(self.confirm, Confirm::Email | Confirm::Sms)
    }

    /// Where a guest's confirmation goes, on a list that asks for one.
    pub fn proof(&self, has_email: bool) -> Option<Channel> {
        match self.confirm {
            Confirm::Email if has_email => Some(Channel::Email),
            Confirm::Email | Confirm::Sms => Some(Channel::Sms),
            Confirm::None | Confirm::SignIn => None,
        }
    }

    /// What is tried first. Someone who has only a phone is written a text in any case, which staff can then read.
    pub fn channel_to(&self, person: &Person, can_text: bool) -> Option<Channel> {
        let preferred = if can_text { self.channel } else { Channel::Email };
        [preferred, Channel::Email, Channel::Sms].into_iter().find(|channel| person.has(*channel))
    }

    pub(crate) fn channel_for(&self, kind: MessageKind, person: &Person, can_text: bool) -> Option<Channel> {
        match kind {
            MessageKind::Confirm => {
                self.proof(person.has_email).filter(|proof| person.has(*proof)).or(self.channel_to(person, false))
            }
            _ if kind.may_be_texted() => self.channel_to(person, can_text),
            _ => Some(Channel::Email),
        }
    }
}
