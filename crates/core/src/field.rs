//! The questions that a list adds to its form. The answers are kept in an entry's metadata.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::input::Object;
use crate::role::Role;
use crate::settings::Settings;
use crate::word::words;

words! {
    #[derive(Default)]
    pub enum FieldKind {
        #[default]
        Text = "text",
        LongText = "long_text",
        Number = "number",
        Date = "date",
        YesNo = "yes_no",
        /// One of the field's `options`.
        Choice = "choice",
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CustomField {
    /// Its key in `metadata`.
    pub key: String,
    pub label: String,
    #[serde(default, rename = "type")]
    pub kind: FieldKind,
    #[serde(default)]
    pub required: bool,
    #[serde(default)]
    pub options: Vec<String>,
    /// Why it is asked for, as the privacy page tells guests.
    #[serde(default)]
    pub purpose: Option<String>,
    /// Hidden from viewers and hosts, and left out of exports and webhooks unless they ask for it.
    #[serde(default)]
    pub sensitive: bool,
    /// Hosts see it though it is sensitive, because they need it to look after the guest.
    #[serde(default)]
    pub shown_to_hosts: bool,
}

impl CustomField {
    pub fn is_shown_to(&self, role: Role) -> bool {
        !self.sensitive || role >= if self.shown_to_hosts { Role::Host } else { Role::Manager }
    }
}

impl Settings {
    /// Takes out the answers that this role may not see. For what leaves the site, that is a viewer's.
    pub fn redact(&self, metadata: &mut Object, role: Role) {
        for field in self.fields.iter().filter(|field| !field.is_shown_to(role)) {
            metadata.remove(&field.key);
        }
    }
}
