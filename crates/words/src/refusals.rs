//! Why the rules said no, and what is wrong with a value.

use seatline_core::{Fault, Flaw, FrozenPart, Refusal, Rejection, Requirement, Status, Transition};

use crate::{Case, Words};

impl Words {
    /// The command's whole answer.
    pub fn rejection(self, rejection: &Rejection) -> String {
        match rejection {
            Rejection::Refused(refusals) => self.refusals(refusals).join(" "),
            other => other.to_string(),
        }
    }

    pub fn refusals<'a>(self, refusals: impl IntoIterator<Item = &'a Refusal>) -> Vec<String> {
        refusals.into_iter().map(|refusal| self.refusal(refusal)).collect()
    }

    pub fn refusal(self, refusal: &Refusal) -> String {
        self.fault(&refusal.fault)
    }

    pub fn fault(self, fault: &Fault) -> String {
        use Fault::*;
        match fault {
            OpensLater { list, at } => self.refused_opens_later(list, self.when(at.clone())),
            NoOpening { list } => self.refused_no_opening(list),
            ListClosed { list } => self.refused_list_closed(list),
            SignInOnly => self.refused_sign_in_only(),
            DraftPending => self.refused_draft_pending(),
            RankingClosed => self.refused_ranking_closed(),
            OpeningPending => self.refused_opening_pending(),
            AlreadyOpen => self.refused_already_open(),
            NoFairOpening => self.refused_no_fair_opening(),
            EmptyCart => self.refused_empty_cart(),
            Hold { holds } => self.refused_hold(self.with_commas(holds)),
            Withdrawn => self.refused_withdrawn(),
            TooManyMessages => self.refused_too_many_messages(),
            TooManySchedules { most } => self.refused_too_many_schedules(most),
            PoolCancelled { pool } => self.refused_cancelled(pool),
            Begun { pool } => self.refused_begun(pool),
            AddDeadline { pool, at } => self.refused_add_deadline(pool, self.when(at.clone())),
            DropDeadline { pool, at } => self.refused_drop_deadline(pool, self.when(at.clone())),
            Restricted { pool, groups } => self.refused_restricted(pool, self.any_of(groups)),
            Permission { pool } => self.refused_permission(pool),
            Prerequisite { pool, unmet } => self.refused_prerequisite(pool, self.requirement(unmet)),
            Corequisite { pool, unmet } => self.refused_corequisite(pool, self.requirement(unmet)),
            Bundle { pool, component } => self.refused_bundle(pool, component),
            Linked { pool, sections } => self.refused_linked(pool, self.any_of(sections)),
            Repeat { pool } => self.refused_repeat(pool),
            OtherOnOffer { pool } => self.refused_other_on_offer(pool),
            NothingToAsk => self.refused_nothing_to_ask(),
            TooManyPetitions { most } => self.refused_too_many_petitions(most),
            PetitionAnswered => self.refused_petition_answered(),
            WrongCode => self.refused_wrong_code(),
            NoCodes => self.refused_no_codes(),
            Clash { pool, other, clash } => {
                let day =
                    clash.date.map_or_else(|| self.weekday(clash.day).into(), |date| self.date_without_year(date));
                self.refused_clash(pool, other, day, self.time(clash.time))
            }
            SecondSection { pool } => self.refused_second_section(pool),
            AlreadyHas { what, is_seated, is_student } => match (is_student, is_seated) {
                (true, true) => self.refused_schedule_has_seat(self.all_of(what)),
                (true, false) => self.refused_schedule_has_place(self.all_of(what)),
                (false, true) => self.refused_person_has_seat(self.all_of(what)),
                (false, false) => self.refused_person_has_place(self.all_of(what)),
            },
            CreditLimit { total, limit } => self.refused_credit_limit(total, limit),
            LineLimit { limit } => self.refused_line_limit(limit),
            Outranked { pool } => self.refused_outranked(pool),
            PartySize { pool, size } => self.refused_party_size(pool, size),
            GroupFull { most } => self.refused_group_full(most),
            Full { pools } => match pools.as_slice() {
                [] => self.refused_too_few_seats(),
                [pool] => self.refused_full(pool),
                _ => self.refused_all_full(self.all_of(pools)),
            },
            Reserved { pool, groups } => self.refused_reserved(pool, self.all_of(groups)),
            LineFull => self.refused_line_full(),
            NoRoomToGrow { size } => self.refused_no_room_to_grow(size),
            SeatNotAsWanted => self.refused_seat_not_as_wanted(),
            ChoicesClosed => self.refused_choices_closed(),
            ChoicesHoldSeats => self.refused_choices_hold_seats(),
            Frozen(FrozenPart::Request) => self.refused_request_frozen(),
            ListArchived => self.refused_archived(),

            // The rest are for staff and programs. A guest meets one only from a page that is out of date.
            OfferSuperseded | OfferLapsed { .. } | OfferWithdrawn if !self.is_english() => self.offer_gone(),
            _ if !self.is_english() => self.refused_otherwise(),
            SignInLinkSpent => self.staff_sign_in_link_spent(),
            NoOffer { status } => self.staff_no_offer(status),
            OfferSuperseded => self.staff_offer_superseded(),
            OfferLapsed { at } => self.staff_offer_lapsed(at.to_string()),
            OfferAccepted => self.staff_offer_accepted(),
            OfferDeclined => self.staff_offer_declined(),
            OfferWithdrawn => self.staff_offer_withdrawn(),
            AlreadyRedeemed => self.staff_already_redeemed(),
            ActivationRequired => self.staff_activation_required(),
            WrongStatus { status, transition } => self.staff_wrong_status(status, change(*transition)),
            NotSwappable { status } => self.staff_not_swappable(status),
            NotChangeable { status } => self.staff_not_changeable(status),
            Unreachable => self.staff_unreachable(),
            NotWaiting => self.staff_not_waiting(),
            NoSeatsToInvite { is_group: true } => self.staff_no_seats_for_group(),
            NoSeatsToInvite { is_group: false } => self.staff_no_seats_for_entry(),
            NoSeatsOnArrival { status } => self.staff_no_seats_on_arrival(status),
            WaitsHere => self.staff_waits_here(),
            NotReferred => self.staff_not_referred(),
            ClaimEnded => self.staff_claim_ended(),
            Erased => self.staff_erased(),
            StillHasEntries => self.staff_still_has_entries(),
            ContactIsRosters => self.staff_contact_is_rosters(),
            AddressTaken => self.staff_address_taken(),
            NumberTaken => self.staff_number_taken(),
            SeatsWereNamed => self.staff_seats_were_named(),
            TablesSinceAdded => self.staff_tables_since_added(),
            TableTaken { table } => self.staff_table_taken(table),
            NoTableFree => self.staff_no_table_free(),
            WaitsWithGroup => self.staff_waits_with_group(),
            MovedOn { status: Status::Invited, table: Some(table) } => self.staff_called_for(table),
            MovedOn { status: Status::Joined, table: Some(table) } => self.staff_seated_at(table),
            MovedOn { status, .. } => self.staff_moved_on(status),
            NothingToUndo => self.staff_nothing_to_undo(),
            CannotUndo(why) => self.staff_cannot_undo(self.fault(why)),
            WasErased => self.staff_was_erased(),
            HasAnotherEntry => self.staff_has_another_entry(),
            IsEntangled => self.staff_is_entangled(),
            RequestCancelled => self.staff_request_cancelled(),
            NoDraw => self.staff_no_draw(),
            AlreadyCommitted => self.staff_already_committed(),
            AlreadyDrawn => self.staff_already_drawn(),
            NoMoreRounds { most } => self.staff_no_more_rounds(most),
            NotHeldForDraw => self.staff_not_held_for_draw(),
            EntriesStillOpen => self.staff_entries_still_open(),
            EntriesAlreadyClosed => self.staff_entries_already_closed(),
            WrongSeed => self.staff_wrong_seed(),
            Frozen(part) => self.staff_frozen(frozen(*part)),
            SlugTaken { slug } => self.staff_slug_taken(slug),
            CodeTaken { code } => self.staff_code_taken(code),
            NotForPractice => self.staff_not_for_practice(),
            WebhookOff => self.staff_webhook_off(),
            Text(text) => text.clone(),
        }
    }

    /// "CS 201 and (MATH 1 or MATH 2)".
    pub fn requirement(self, requirement: &Requirement) -> String {
        let bracketed = |term: &Requirement| match term {
            Requirement::All(_) | Requirement::Any(_) => format!("({})", self.requirement(term)),
            _ => self.requirement(term),
        };
        match requirement {
            Requirement::Course { name, least_grade: None, .. } => name.clone(),
            Requirement::Course { name, least_grade: Some(grade), .. } => self.course_with_grade(name, grade.as_str()),
            Requirement::Permission => self.permission_in_requirement(),
            Requirement::All(terms) => self.all_of(terms.iter().map(bracketed)),
            Requirement::Any(terms) => self.any_of(terms.iter().map(bracketed)),
        }
    }

    /// What is wrong with the answer that was given for this label, if it is something that can be said.
    pub fn flaw(self, label: &str, flaw: &Flaw) -> Option<String> {
        Some(match flaw.clone() {
            Flaw::TooLong { most } => self.flaw_too_long(label, most),
            Flaw::NotOneLine | Flaw::ControlCharacters => self.flaw_control_characters(label),
            Flaw::PartyOutOfRange { most } => self.flaw_out_of_range(label, 1_u8, most),
            Flaw::NotANumber => self.flaw_number(),
            Flaw::NotADate => self.flaw_date(),
            Flaw::NotAmong(_)
            | Flaw::NotOneOf(_)
            | Flaw::NoSuchPool(_)
            | Flaw::NotOffered
            | Flaw::LanguageNotOffered => self.flaw_not_on_offer(),
            Flaw::Repeated => self.flaw_repeated(label),
            Flaw::PartyTooLarge { size } => self.flaw_party_too_large(size),
            Flaw::NotTogether => self.flaw_not_together(),
            Flaw::NotOf { choice } => self.flaw_not_of(&choice),
            Flaw::Several => self.flaw_several(),
            Flaw::CartFull { most } => self.flaw_cart_full(most),
            Flaw::NeededForProof => self.flaw_texts_needed(),
            Flaw::NoMoreTexts => self.flaw_no_more_texts(),
            // A form has its own words for a blank, an address and a number, and can cause none of the rest.
            _ => return None,
        })
    }
}

fn change(transition: Transition) -> Case {
    Case(match transition {
        Transition::Queue => "confirm",
        Transition::Finish => "finish",
        Transition::Reinstate => "reinstate",
        Transition::Cancel => "cancel",
        _ => "other",
    })
}

fn frozen(part: FrozenPart) -> Case {
    Case(match part {
        FrozenPart::Invites => "invites",
        FrozenPart::Order | FrozenPart::Request => "order",
        FrozenPart::Claims => "claims",
        FrozenPart::Capacity => "capacity",
        FrozenPart::Hold => "hold",
    })
}
