//! Who people say they are. An address is kept as typed for sending, and folded for comparing.

use std::fmt;
use std::hash::Hasher;
use std::num::NonZeroU64;
use std::str::FromStr;

use idna::uts46::{AsciiDenyList, DnsLength, Hyphens, Uts46};
use serde::{Deserialize, Serialize};
use siphasher::sip::SipHasher24;

use crate::code::ReferralCode;
use crate::id::PoolId;
use crate::input::{Invalid, check_lines};
use crate::language::Language;
use crate::list::Head;
use crate::phone::Phone;
use crate::word::as_text;

/// An email address, trimmed but otherwise as its owner typed it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Email {
    typed: String,
    /// Lower case, with international labels in Punycode.
    domain: String,
}

impl Email {
    const MOST_BYTES: usize = 254;
    const MOST_LOCAL_BYTES: usize = 64;

    pub fn as_str(&self) -> &str {
        &self.typed
    }

    /// The address for an SMTP envelope, which every server can route.
    pub fn routable(&self) -> String {
        format!("{}@{}", self.local(), self.domain)
    }

    /// The same however its letters are cased.
    pub fn lower_case(&self) -> String {
        self.routable().to_lowercase()
    }

    /// Whether its domain is reserved for addresses that are sure to reach nobody (RFC 2606).
    pub fn is_made_up(&self) -> bool {
        self.domain.ends_with(".invalid")
    }

    pub(crate) fn domain(&self) -> &str {
        &self.domain
    }

    fn local(&self) -> &str {
        self.typed.split_once('@').map_or("", |(local, _)| local)
    }

    pub(crate) fn has_tag(&self) -> bool {
        self.local().contains('+')
    }

    /// The form in which two spellings of one mailbox are equal. Mail is never sent to it.
    fn folded(&self) -> String {
        let local = self.local().to_lowercase();
        let untagged = local.split('+').next().filter(|name| !name.is_empty()).unwrap_or(&local);
        match self.domain.as_str() {
            "gmail.com" | "googlemail.com" => format!("{}@gmail.com", untagged.replace('.', "")),
            domain => format!("{untagged}@{domain}"),
        }
    }
}

impl FromStr for Email {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const MALFORMED: &str = "must be an email address, like name@example.com";
        // Pasted addresses often bring an invisible character along.
        let typed = text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200b}'..='\u{200f}' | '\u{feff}'));
        if typed.len() > Self::MOST_BYTES {
            return Err("must be at most 254 characters");
        }
        let (local, domain) = typed.split_once('@').ok_or(MALFORMED)?;
        let is_word = |word: &str| {
            !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "!#$%&'*+-/=?^_`{|}~".contains(c))
        };
        if local.len() > Self::MOST_LOCAL_BYTES || !local.split('.').all(is_word) {
            return Err(MALFORMED);
        }
        let domain = Uts46::new()
            .to_ascii(domain.as_bytes(), AsciiDenyList::STD3, Hyphens::CheckFirstLast, DnsLength::Verify)
            .map_err(|_| MALFORMED)?;
        match domain.rsplit_once('.') {
            Some((_, top)) if !top.bytes().all(|byte| byte.is_ascii_digit()) => {
                Ok(Self { typed: typed.to_owned(), domain: domain.into_owned() })
            }
            _ => Err(MALFORMED),
        }
    }
}

impl fmt::Display for Email {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.typed)
    }
}

as_text!(Email, "An email address.", "ann@example.org");

/// Who someone says they are.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contact {
    pub email: Option<Email>,
    pub phone: Option<Phone>,
    pub name: Option<String>,
    /// Tells apart people who share an address or a number.
    pub applicant: Option<String>,
    /// What they are written to in. `None` is the list's own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub language: Option<Language>,
}

impl Contact {
    pub(crate) fn check(&self) -> Result<(), Invalid> {
        check_lines([("name", &self.name), ("applicant", &self.applicant)])
    }

    /// With what is not given here taken from an earlier contact.
    pub fn or(self, earlier: Self) -> Self {
        Self {
            email: self.email.or(earlier.email),
            phone: self.phone.or(earlier.phone),
            name: self.name.or(earlier.name),
            applicant: self.applicant.or(earlier.applicant),
            language: self.language.or(earlier.language),
        }
    }

    /// Whether all that was typed is the same. A language comes from the device, and says nothing of who they are.
    pub fn is_typed_as(&self, other: &Self) -> bool {
        (&self.email, &self.phone, &self.name, &self.applicant)
            == (&other.email, &other.phone, &other.name, &other.applicant)
    }

    /// Whether this could be what the other is called. A name that is not given is no difference.
    pub(crate) fn could_be_named_as(&self, other: &Self) -> bool {
        let names = self.name.as_ref().zip(other.name.as_ref());
        names.is_none_or(|(ours, theirs)| ours.to_lowercase() == theirs.to_lowercase())
    }

    /// With its number as the list stores it.
    pub fn normalised(self, head: &Head) -> Self {
        Self { phone: self.phone.map(|phone| phone.in_region(head.region())), ..self }
    }

    /// What they are known by in a file, if they must also have this name to be taken for the same.
    pub fn named_key(&self, salt: Salt) -> Option<ContactKey> {
        let key = self.email_key(salt).or_else(|| self.phone_key(salt))?;
        let name = self.name.as_deref().unwrap_or_default().to_lowercase();
        Some(ContactKey::of_text(salt, "named", &format!("{} {name}", { key.0 })))
    }

    pub fn email_key(&self, salt: Salt) -> Option<ContactKey> {
        self.email.as_ref().map(|email| self.key(salt, &email.folded()))
    }

    pub fn phone_key(&self, salt: Salt) -> Option<ContactKey> {
        self.phone.as_ref().map(|phone| self.key(salt, phone.as_str()))
    }

    fn key(&self, salt: Salt, folded: &str) -> ContactKey {
        let mut hasher = SipHasher24::new_with_key(&salt.0);
        hasher.write(folded.as_bytes());
        for word in self.applicant.as_deref().unwrap_or_default().to_lowercase().split_whitespace() {
            hasher.write(b" ");
            hasher.write(word.as_bytes());
        }
        ContactKey::of(&hasher)
    }
}

/// A list's random key for [`ContactKey`]s, so that outsiders can neither compute one nor make two collide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Salt(pub [u8; 16]);

/// A folded contact in eight bytes, which lets memory recognise a million people without holding their addresses.
///
/// Among a million people, the chance that any two collide is 3 in 100 million.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(Rust, packed(4))] // So that it and an id take 12 bytes in an index, not 16.
pub struct ContactKey(pub NonZeroU64);

impl ContactKey {
    fn of(hasher: &SipHasher24) -> Self {
        Self(NonZeroU64::new(hasher.finish()).unwrap_or(NonZeroU64::MIN))
    }

    pub fn of_roster_id(salt: Salt, id: &str) -> Self {
        Self::of_text(salt, "roster id", id)
    }

    pub fn of_enrollment(salt: Salt, roster_id: &str, pool: PoolId) -> Self {
        Self::of_text(salt, "enrollment", &format!("{pool} {roster_id}"))
    }

    pub fn of_code(salt: Salt, code: ReferralCode) -> Self {
        Self::of_text(salt, "referral code", &code.to_string())
    }

    /// No contact begins with a line break, so this is never the key of one.
    pub(crate) fn of_text(salt: Salt, kind: &str, text: &str) -> Self {
        let mut hasher = SipHasher24::new_with_key(&salt.0);
        ["\n", kind, "\n", text].iter().for_each(|part| hasher.write(part.as_bytes()));
        Self::of(&hasher)
    }
}

/// Whom a message is for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Recipient {
    Address(Email),
    Number(Phone),
}

impl Recipient {
    pub fn as_str(&self) -> &str {
        match self {
            Self::Address(email) => email.as_str(),
            Self::Number(phone) => phone.as_str(),
        }
    }
}

impl From<Recipient> for Contact {
    fn from(recipient: Recipient) -> Self {
        match recipient {
            Recipient::Address(email) => Self { email: Some(email), ..Self::default() },
            Recipient::Number(phone) => Self { phone: Some(phone), ..Self::default() },
        }
    }
}

impl FromStr for Recipient {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let recipient = text.parse().map(Self::Address).or_else(|_| text.parse().map(Self::Number));
        recipient.or(Err("must be an email address or a phone number"))
    }
}

impl fmt::Display for Recipient {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.as_str())
    }
}

as_text!(Recipient, "An email address, or a phone number in E.164.", "ann@example.org");
