//! Phone numbers: the one spelling that each is stored in, and which of them a list will pay to text.

mod region;

use std::fmt;
use std::str::FromStr;

use phonenumber::metadata::DATABASE;
use phonenumber::{Metadata, PhoneNumber, Type};
pub use region::Region;

use crate::flaw::Flaw;
use crate::list::Head;
use crate::word::as_text;

/// A phone number, reduced to its digits and a leading plus. The length is bounded here, ahead of any real parsing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Phone(String);

impl Phone {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// In E.164, read as someone in the region would dial it. A number that cannot be read so stays as it is: staff
    /// may still know how to call it.
    pub fn in_region(&self, region: Region) -> Self {
        self.read(region).and_then(|number| Self::of(&number)).unwrap_or_else(|| self.clone())
    }

    fn of(number: &PhoneNumber) -> Option<Self> {
        format!("+{}{}", number.code().value(), number.national()).parse().ok()
    }

    /// Given a region, the parser strips its trunk prefix from foreign numbers too, and takes a national number that
    /// begins like the calling code for an international one. So the reading that needs no region is tried first.
    fn read(&self, region: Region) -> Option<PhoneNumber> {
        let plan = region.plan()?;
        let code = plan.country_code().to_string();
        let (international, national) = match self.0.strip_prefix('+').or_else(|| self.after_exit_code(plan)) {
            Some(digits) => (format!("+{digits}"), digits.strip_prefix(&code)),
            None => (format!("+{code}{self}"), Some(self.as_str())),
        };
        let first = phonenumber::parse(None, international).ok();
        if first.as_ref().is_some_and(PhoneNumber::is_valid) {
            return first;
        }
        // A range may be newer than the plans, so a number of the right shape is given the benefit of the doubt.
        let second = national.and_then(|digits| phonenumber::parse(Some(region.0), digits).ok());
        second.into_iter().chain(first).find(|number| number.is_valid() || could_be_a_mobile(number))
    }

    fn after_exit_code(&self, plan: &Metadata) -> Option<&str> {
        let exit_code = plan.international_prefix()?.find(&self.0).filter(|found| found.start() == 0)?;
        Some(&self.0[exit_code.end()..])
    }
}

fn main_plan(number: &PhoneNumber) -> Option<&'static Metadata> {
    DATABASE.by_code(&number.code().value())?.first().copied()
}

fn could_be_a_mobile(number: &PhoneNumber) -> bool {
    let (Some(plan), digits) = (main_plan(number), number.national().to_string()) else { return false };
    let mut lengths = plan.descriptors().mobile().into_iter().flat_map(|mobile| mobile.possible_length());
    lengths.any(|length| usize::from(*length) == digits.len()) && plan.descriptors().general().is_match(&digits)
}

impl FromStr for Phone {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        // Pasted numbers bring typographic dashes along, and invisible marks of direction.
        let is_ornament = |c: char| {
            c.is_whitespace() || "-.()/".contains(c) || matches!(c, '\u{200b}'..='\u{2015}' | '\u{202a}'..='\u{202e}')
        };
        let number: String = text.chars().filter(|c| !is_ornament(*c)).take(19).collect();
        // An exit code stands for the plus, and is no part of the 15 digits.
        let exit_codes = ["00", "011"].into_iter().filter(|_| number.len() > 15);
        let digits = ["+"].into_iter().chain(exit_codes).find_map(|sign| number.strip_prefix(sign)).unwrap_or(&number);
        if !(7..=15).contains(&digits.len()) || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err("must be a phone number of 7 to 15 digits, like +1 415 555 0123");
        }
        // Loading every country's plan is slow. So it waits for a site's first number, but not until a list is locked.
        let _ = &*DATABASE;
        Ok(Self(number))
    }
}

impl fmt::Display for Phone {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

as_text!(Phone, "A phone number. Without a calling code, it is read as one of the list's region.", "+14155550123");

/// Why a list sends no texts to a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Untextable {
    Unreadable,
    /// A landline, or a premium-rate or other service number.
    NotMobile,
    CountryNotAllowed,
}

impl From<Untextable> for Flaw {
    fn from(why: Untextable) -> Self {
        match why {
            Untextable::Unreadable => Self::PartOfANumber,
            Untextable::NotMobile => Self::NotMobile,
            Untextable::CountryNotAllowed => Self::CountryNotTexted,
        }
    }
}

impl Head {
    /// Where numbers without a calling code are taken to be.
    pub fn region(&self) -> Region {
        self.settings.region.unwrap_or_else(|| Region::of(&self.time_zone))
    }

    pub fn sms_countries(&self) -> Vec<Region> {
        let chosen = &self.settings.sms_countries;
        if chosen.is_empty() { vec![self.region()] } else { chosen.clone() }
    }

    /// The number in E.164, if this list may text it. Countries that share a calling code are told apart.
    pub fn textable(&self, phone: &Phone) -> Result<Phone, Untextable> {
        let number = phone.read(self.region()).ok_or(Untextable::Unreadable)?;
        let plan = number.metadata(&DATABASE).or_else(|| main_plan(&number));
        let country = plan.and_then(|plan| plan.id().parse().ok());
        if number.is_valid() && !matches!(number.number_type(&DATABASE), Type::Mobile | Type::FixedLineOrMobile) {
            Err(Untextable::NotMobile)
        } else if !country.is_some_and(|country| self.sms_countries().contains(&country)) {
            Err(Untextable::CountryNotAllowed)
        } else {
            Phone::of(&number).ok_or(Untextable::Unreadable)
        }
    }
}
