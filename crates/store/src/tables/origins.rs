//! What stays of where an erased entry came from. A campaign's link may have been made for one person.

use std::collections::{BTreeSet, HashMap};

use seatline_core::{Changes, Contact, Details, DetailsChange, EntryId, ListId, Utm};

use crate::value::Value;
use crate::{Result, Transaction};

/// More than a date has, and as many as most phone numbers.
const DIGITS_OF_AN_ID: usize = 9;
const LENGTH_OF_A_TOKEN: usize = 16;
/// The end of a phone number, which is the same however it is written.
const DIGITS_OF_A_LINE: usize = 7;

/// Whose each entry was.
pub(crate) type Owners = HashMap<EntryId, Contact>;

impl Transaction<'_> {
    /// The contacts of the entries that a batch erases, which must be read before it blanks them.
    pub(crate) fn owners_of_erased(&self, list: ListId, changes: &Changes) -> Result<Owners> {
        let erased = changes.erased.entries.iter().filter_map(|id| Some((*id, changes.entries.get(id)?.after.person)));
        let (entries, people): (Vec<_>, Vec<_>) = erased.unzip();
        let contacts = if people.is_empty() { HashMap::new() } else { self.contacts(list, &people)? };
        let owner = |(entry, person)| Some((entry, contacts.get(&person)?.clone()));
        Ok(entries.into_iter().zip(people).filter_map(owner).collect())
    }

    /// Runs after the rest of a batch is written.
    pub(crate) fn erase_origins(&self, list: ListId, entries: &BTreeSet<EntryId>, owners: &Owners) -> Result<()> {
        if entries.is_empty() {
            return Ok(());
        }
        let parameters = [list.into(), Value::ids(entries.iter().copied())];
        let statement = "SELECT entry_id, source, utm FROM entry_details
                         WHERE (list_id, entry_id) IN (SELECT ?1, unnest(?2)) AND (source IS NOT NULL OR utm IS NOT NULL)";
        let kept: Vec<_> = self.all(statement, &parameters, |row| {
            let (entry, source, utm): (EntryId, _, Utm) = (row.take()?, row.take()?, row.json()?);
            let kept = |value: Option<String>| value.filter(|value| !could_say_who(value, owners.get(&entry)));
            let (medium, campaign) = (kept(utm.medium), kept(utm.campaign));
            let utm = Some(Utm { source: kept(utm.source), medium, campaign, term: None, content: None });
            let utm = utm.filter(|utm| *utm != Utm::default());
            Ok((entry, DetailsChange::Merge(Box::new(Details { source: kept(source), utm, ..Details::default() }))))
        })?;
        let statement = "UPDATE entry_details SET source = NULL, utm = NULL
                         WHERE (list_id, entry_id) IN (SELECT ?1, unnest(?2))";
        self.sql.execute(statement, &parameters)?;
        self.put_details(list, &kept)
    }
}

fn could_say_who(value: &str, owner: Option<&Contact>) -> bool {
    let digits = |text: &str| text.chars().filter(char::is_ascii_digit).count();
    let has_address_or_query = ["@", "%40", "%2540", "="].iter().any(|mark| value.contains(mark));
    let mut numbers = value.split(|c: char| !c.is_ascii_digit() && !" +-.()".contains(c));
    let is_token = |word: &str| {
        word.len() >= LENGTH_OF_A_TOKEN && word.split(char::is_alphabetic).filter(|run| !run.is_empty()).count() > 2
    };
    let is_uuid = |word: &str| word.chars().filter(char::is_ascii_hexdigit).count() >= 32;
    has_address_or_query
        || numbers.any(|number| digits(number) >= DIGITS_OF_AN_ID)
        || value.split(|c: char| !c.is_alphanumeric()).any(is_token)
        || value.split(|c: char| !c.is_ascii_hexdigit() && c != '-').any(is_uuid)
        || owner.is_some_and(|owner| names(value, owner))
}

/// One word alone is left, since "may" or "press" is more likely a campaign than a person.
fn names(value: &str, owner: &Contact) -> bool {
    let is_gap = |c: char| !c.is_alphanumeric();
    let run_together = |text: &str| text.to_lowercase().replace(is_gap, "");
    let mailbox = owner.email.as_ref().and_then(|email| email.as_str().split(['@', '+']).next());
    let full_names = [owner.name.as_deref(), owner.applicant.as_deref(), mailbox].into_iter().flatten();
    let full_names = full_names.filter(|name| name.split(is_gap).filter(|word| word.len() > 1).count() > 1);
    let number = owner.phone.as_ref().map(|phone| phone.as_str());
    let line = number.and_then(|number| number.get(number.len().checked_sub(DIGITS_OF_A_LINE)?..));
    let value = run_together(value);
    full_names.chain(line).any(|known| value.contains(&run_together(known)))
}
