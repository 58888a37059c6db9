//! Choosing the channel that reaches someone, or proves their contact.

use std::borrow::Cow;

use super::Batch;
use crate::contact::Contact;
use crate::entry::Channel;
use crate::flaw::Flaw;
use crate::id::PersonId;
use crate::input::Invalid;
use crate::settings::Confirm;

impl Batch {
    /// Where texts would go nowhere, mail comes first and a number cannot stand in for an address.
    pub fn texting(self, can_text: bool) -> Self {
        Self { can_text, ..self }
    }

    pub(super) fn channel_to(&self, person: PersonId) -> Option<Channel> {
        self.list.settings().channel_to(self.list.person(person)?, self.can_text)
    }

    /// The channel by which a signup will be confirmed, if it has to be and can be.
    pub(super) fn proof(&self, confirm: Confirm, has_email: bool, has_phone: bool) -> Result<Option<Channel>, Invalid> {
        let settings = self.list.settings();
        match confirm {
            Confirm::None | Confirm::SignIn => Ok(None),
            Confirm::Sms if !has_phone => Err(Invalid::new("phone", Flaw::NeededForTexts)),
            Confirm::Email if !(has_email || has_phone && settings.phone_may_stand_alone(self.can_text)) => {
                Err(Invalid::new("email", Flaw::NeededForMail))
            }
            Confirm::Email | Confirm::Sms => Ok(settings.proof(has_email)),
        }
    }

    /// The part of a contact that its sender is about to prove. Were they recognised by any other, a stranger could
    /// pair their own address with someone's number, and learn that it is on the list when no message came.
    pub(super) fn provable<'a>(
        &self,
        contact: &'a Contact,
        proof: Option<Channel>,
    ) -> Result<Cow<'a, Contact>, Invalid> {
        match (proof, &contact.phone) {
            (Some(Channel::Sms), Some(phone)) => {
                self.list.head().textable(phone).map_err(|why| Invalid::new("phone", why))?;
                Ok(Cow::Owned(Contact { email: None, ..contact.clone() }))
            }
            (Some(Channel::Email), Some(_)) => Ok(Cow::Owned(Contact { phone: None, ..contact.clone() })),
            _ => Ok(Cow::Borrowed(contact)),
        }
    }
}
