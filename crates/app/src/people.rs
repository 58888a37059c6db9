//! Students' records, accounts and carts.

use seatline_core::{AccountChange, AddressNews, Checkout, Command, Decision, Email, Outcome, PersonId, Student};

use crate::{Saved, UseCase};

fn saving(command: Command) -> UseCase<Saved<PersonId>> {
    UseCase::new(command, |outcome| {
        let Outcome::Person { person, effect } = outcome else { return None };
        Some(Saved { id: person, effect })
    })
}

pub fn put_student(student: Student) -> UseCase<Saved<PersonId>> {
    saving(Command::PutStudent(Box::new(student)))
}

/// Refused if the id is on the roster.
pub fn add_student(student: Student) -> UseCase<Saved<PersonId>> {
    saving(Command::AddStudent(Box::new(student)))
}

pub fn change_account(person: PersonId, change: AccountChange) -> UseCase<Saved<PersonId>> {
    saving(Command::Account { person, change })
}

pub fn decide(person: PersonId, decision: Decision) -> UseCase<Saved<PersonId>> {
    saving(Command::Decide { person, decision })
}

/// For an address that a provider has vouched for.
pub fn admit_faculty(email: Email) -> UseCase<Saved<PersonId>> {
    saving(Command::AdmitFaculty(email))
}

pub fn submit_cart(person: PersonId, all_or_nothing: bool) -> UseCase<Checkout> {
    let read = |outcome| if let Outcome::Cart(checkout) = outcome { Some(checkout) } else { None };
    UseCase::new(Command::SubmitCart { person, all_or_nothing }, read)
}

/// The result does not say whether the address is known.
pub fn send_sign_in_link(email: Email) -> UseCase<()> {
    UseCase::plain(Command::SendSignInLink(email))
}

/// Lets mail go again to an address that has bounced, if it is still theirs.
pub fn mend_address(person: PersonId, address: Email) -> UseCase<Saved<PersonId>> {
    saving(Command::HearOfAddress { person, address, news: AddressNews::Mended })
}
