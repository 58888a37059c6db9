//! What sets one message apart from others of its kind: the values of its variables, and its links.

use std::time::Duration;

use seatline_core::draw::Drafted;
use seatline_core::{
    Capability, Credits, Entry, Head, List, Message, MessageKind, Person, PetitionState, PoolId, Preset, Reason,
    RefusalCode, Status, Time,
};
use seatline_engine::{Links, Purpose};
use seatline_words::Words;

const A_WEEK: Duration = Duration::from_secs(7 * 86_400);

/// Text that does not apply is empty.
pub(crate) struct Particulars {
    pub kind: MessageKind,
    pub words: Words,
    /// This and `applicant` are all that a guest typed. They stay empty unless their address is known to be theirs, so
    /// the join form cannot be used to send words to a stranger.
    pub name: String,
    pub applicant: String,
    pub position: String,
    pub booking: String,
    pub deadline: String,
    pub starts_at: Option<Time>,
    pub courses: String,
    pub cancelled: String,
    pub schedule: String,
    pub changes: String,
    pub note: String,
    pub reward: String,
    pub answer: String,
    pub is_approved: bool,
    pub keeps_booking: bool,
    pub is_swap: bool,
    pub has_seat: bool,
    pub is_waiting: bool,
    /// Where a confirmation, an offer or a sign-in is taken up.
    pub own_url: String,
    pub status_url: String,
    /// Only a student has one.
    pub schedule_url: Option<String>,
    pub activation_url: Option<String>,
    /// What sharing earns, and the link to share.
    pub referral: Option<(String, String)>,
    /// A message that is about no entry was asked for, and there is nothing to unsubscribe from.
    pub unsubscribe_url: Option<String>,
}

fn schedule_url(links: &Links, head: &Head) -> String {
    links.absolute(format_args!("/l/{}/schedule", head.slug))
}

/// And so about none of their entries.
pub(crate) fn is_about_a_person(kind: MessageKind) -> bool {
    matches!(
        kind,
        MessageKind::SignIn
            | MessageKind::Schedule
            | MessageKind::Drafted
            | MessageKind::CartWithdrawn
            | MessageKind::Withdrawn
            | MessageKind::OverrideGranted
            | MessageKind::OverrideWithdrawn
            | MessageKind::PetitionWaiting
            | MessageKind::PetitionAnswered
            | MessageKind::Advised
    )
}

impl Particulars {
    fn blank(words: Words, kind: MessageKind) -> Self {
        Self {
            kind,
            words,
            name: String::new(),
            applicant: String::new(),
            position: String::new(),
            booking: String::new(),
            deadline: String::new(),
            starts_at: None,
            courses: String::new(),
            cancelled: String::new(),
            schedule: String::new(),
            changes: String::new(),
            note: String::new(),
            reward: String::new(),
            answer: String::new(),
            is_approved: false,
            keeps_booking: false,
            is_swap: false,
            has_seat: false,
            is_waiting: false,
            own_url: String::new(),
            status_url: String::new(),
            schedule_url: None,
            activation_url: None,
            referral: None,
            unsubscribe_url: None,
        }
    }

    pub fn of_entry(
        links: &Links,
        words: Words,
        list: &List,
        entry: &Entry,
        message: &Message,
        deadline: Option<Time>,
    ) -> Option<Self> {
        let (head, kind) = (list.head(), message.kind);
        let url = |purpose| links.url(purpose, head.id, entry);
        let position = list.provisional_position(entry).or(list.shown(message.position));
        let mut own = Self {
            position: position
                .filter(|_| kind != MessageKind::Link || entry.status == Status::Waiting)
                .map(|position| words.number(position))
                .unwrap_or_default(),
            booking: words.booking(list, entry).unwrap_or_default(),
            courses: words.courses(list, entry.pools()),
            keeps_booking: entry.replaces.and_then(|seat| list.entry(seat)).is_some(),
            is_swap: entry.replaces.is_some(),
            has_seat: entry.status == Status::Joined,
            is_waiting: entry.status == Status::Waiting,
            starts_at: match kind {
                MessageKind::PoolCancelled | MessageKind::BookingCancelled | MessageKind::OfferWithdrawn => {
                    list.pool(PoolId::new(message.occasion)?).spec.starts_at
                }
                _ => entry.offered().iter().filter_map(|pool| list.pool(*pool).spec.starts_at).min(),
            },
            status_url: url(Purpose::Status),
            schedule_url: list.student_of(entry.person).map(|_| schedule_url(links, head)),
            referral: words.referral_pitch(&head.settings).map(|terms| {
                let goal = list.referral_goal(entry).map(|goal| words.referral_goal(goal.friends, goal.position));
                (goal.unwrap_or(terms), links.referral_url(head, entry.code))
            }),
            unsubscribe_url: Some(url(Purpose::Unsubscribe)),
            ..Self::blank(words, kind)
        };
        if let Some(choices) = words
            .choices(list, entry)
            .filter(|_| matches!(kind, MessageKind::Confirm | MessageKind::Waiting | MessageKind::Link))
        {
            own.booking = choices;
        }
        match kind {
            // The guest's links are their keys, and go to nobody else.
            MessageKind::MissedOffers => {
                let own_url = links.absolute(format_args!("/staff/lists/{}/entries/{}", head.slug, entry.id));
                own = Self { own_url, booking: own.booking, ..Self::blank(words, kind) };
            }
            // The old address may be a stranger's.
            MessageKind::AddressChanged => {
                own = Self { own_url: links.absolute(format_args!("/l/{}", head.slug)), ..Self::blank(words, kind) };
            }
            MessageKind::Milestone => {
                let milestone = head.settings.milestones.iter().find(|it| it.referrals == message.occasion)?;
                own.reward = words.own(&head.settings, &milestone.reward);
            }
            MessageKind::PoolCancelled if head.settings.discreet => {
                let start = own.starts_at.map(|start| words.when(head.time_zone.at(start)));
                own.cancelled = start.unwrap_or_else(|| words.your_booking());
            }
            MessageKind::PoolCancelled if own.starts_at.is_some() => {
                own.cancelled = words.choice_label(list, PoolId::new(message.occasion)?);
            }
            MessageKind::Confirm => own.own_url = url(Purpose::Confirm),
            MessageKind::Offer | MessageKind::Reminder => {
                own.deadline = deadline.map(|deadline| words.when(head.time_zone.at(deadline))).unwrap_or_default();
                own.own_url = links.offer_url(head.id, entry, message.occasion);
                own.activation_url = links.activation_url(head, entry, message.occasion);
            }
            // The rest of the entry goes on, if only in another that has taken its place.
            MessageKind::Removed if entry.status.is_live() || entry.end_reason == Some(Reason::Swapped) => {
                own.cancelled = list.pool(PoolId::new(message.occasion)?).spec.label();
                own.booking.retain(|_| own.has_seat);
            }
            MessageKind::Removed if list.student_of(entry.person).is_some() => {
                own.cancelled = words.all_of(entry.pools().iter().map(|pool| list.pool(*pool).spec.label()));
            }
            // It no longer has the pool, only wanted one of its kind, and may have been offered another since.
            MessageKind::BookingCancelled | MessageKind::OfferWithdrawn if entry.ask.choice.pools().is_empty() => {
                let lost = PoolId::new(message.occasion).into_iter().collect();
                own.booking = words.booking(list, &Entry { granted: lost, ..entry.clone() }).unwrap_or_default();
            }
            MessageKind::PoolCancelled => own.cancelled = words.pool_name(list, PoolId::new(message.occasion)?),
            _ => {}
        }
        (!is_about_a_person(kind)).then_some(own)
    }

    pub fn of_person(
        links: &Links,
        words: Words,
        list: &List,
        person: &Person,
        message: &Message,
        now: Time,
    ) -> Option<Self> {
        let blank = Self { schedule_url: Some(schedule_url(links, list.head())), ..Self::blank(words, message.kind) };
        match message.kind {
            MessageKind::SignIn => Some(Self { own_url: links.sign_in_url(list.head(), person, message.at), ..blank }),
            MessageKind::Withdrawn | MessageKind::AddressChanged => {
                Some(Self { own_url: links.absolute(format_args!("/l/{}", list.head().slug)), ..blank })
            }
            MessageKind::Schedule => Some(Self { schedule: schedule(words, list, person).join("\n\n"), ..blank }),
            MessageKind::Drafted => {
                let drafted = person.student.as_ref().and_then(|student| student.account.drafted.as_deref());
                let (number, misses) = drafted
                    .map(|drafted| (words.mail_draft_number(drafted.number), misses(words, list, drafted)))
                    .unzip();
                let paragraphs =
                    number.into_iter().chain(misses.into_iter().flatten()).chain(schedule(words, list, person));
                Some(Self { schedule: Vec::from_iter(paragraphs).join("\n\n"), ..blank })
            }
            MessageKind::OverrideGranted | MessageKind::OverrideWithdrawn => {
                let section = PoolId::new(message.occasion).map(|pool| words.pool_name(list, pool));
                Some(Self { courses: section.unwrap_or_default(), ..blank })
            }
            MessageKind::PetitionWaiting => {
                Some(Self { own_url: links.absolute(format_args!("/l/{}/faculty", list.head().slug)), ..blank })
            }
            MessageKind::PetitionAnswered => {
                let petition = person.student.as_ref()?.account.petitions.get(message.occasion as usize)?;
                let is_approved = petition.state == PetitionState::Approved;
                let mut answer = vec![words.waiver(list, petition.rule, petition.pool)];
                answer.extend(petition.reply.iter().map(|reply| words.petition_reply(reply)));
                if is_approved {
                    answer.push(words.after_approval(list, person.id, petition, now).join(" "));
                } else if petition.state == PetitionState::Closed {
                    let mut reasons = list.objections_to(person.id, &petition.wanted, petition.credits, now);
                    reasons.retain(|refusal| refusal.code == RefusalCode::Cancelled);
                    answer.extend([words.petition_closed()].into_iter().chain(words.refusals(&reasons)));
                }
                Some(Self {
                    answer: answer.join("\n\n"),
                    is_approved,
                    courses: list.pool(petition.pool).spec.label(),
                    ..blank
                })
            }
            MessageKind::Advised => {
                Some(Self { answer: words.advice(list, person.student.as_ref()?).join("\n\n"), ..blank })
            }
            MessageKind::Rescheduled | MessageKind::Announcement | MessageKind::CartWithdrawn => Some(blank),
            _ => None,
        }
    }

    /// For someone made up. Every link leads to the list's public page.
    pub fn sample(links: &Links, words: Words, head: &Head, kind: MessageKind, now: Time) -> Self {
        let (settings, page) = (&head.settings, links.absolute(format_args!("/l/{}", head.slug)));
        let section = "CS 101 (61710), Programming";
        let start = now.plus(A_WEEK);
        let (booking, pool) = match head.preset {
            Preset::Launch => (String::new(), "Early access".into()),
            Preset::Event => (words.with_dots(["Stalls".into(), words.party_of(2_u8)]), "Stalls".into()),
            Preset::Restaurant => (words.party_of(4_u8), "Terrace".into()),
            Preset::Clinic => (words.when(head.time_zone.at(start)), words.your_booking()),
            Preset::Admissions => (words.grade_named("7"), words.grade_named("7")),
            Preset::Term => (section.into(), "CS 101 (61710)".into()),
        };
        Self {
            name: "Ada Lovelace".into(),
            applicant: "Byron King".into(),
            position: "12".into(),
            booking,
            deadline: words.when(head.time_zone.at(now.plus(settings.offer_window.duration()))),
            starts_at: (head.preset.has(Capability::Dates) || head.preset.has(Capability::Appointments))
                .then_some(start),
            courses: "CS 101".into(),
            changes: words.moved_from(words.when(head.time_zone.at(start)), words.when(head.time_zone.at(now))),
            cancelled: pool,
            schedule: format!("{}\n\n{section}", words.mail_schedule_credits(1_u8, words.credits(4_u8))),
            own_url: page.clone(),
            status_url: page.clone(),
            schedule_url: (head.preset.has(Capability::Roster) || is_about_a_person(kind)).then(|| page.clone()),
            activation_url: settings.activation_url.as_ref().map(|_| page.clone()),
            note: "…".into(),
            answer: "…".into(),
            is_approved: true,
            reward: settings.milestones.first().map(|first| words.own(settings, &first.reward)).unwrap_or_default(),
            referral: words.referral_pitch(settings).map(|terms| (terms, page.clone())),
            unsubscribe_url: (!is_about_a_person(kind)).then_some(page),
            ..Self::blank(words, kind)
        }
    }
}

fn misses(words: Words, list: &List, drafted: &Drafted) -> Vec<String> {
    let missed = drafted.wishes.iter().filter(|wish| wish.miss.is_some());
    missed
        .map(|wish| words.mail_draft_miss(words.sections(list, &wish.pools), words.why_missed(list, wish).join(" ")))
        .collect()
}

fn schedule(words: Words, list: &List, person: &Person) -> Vec<String> {
    let (enrolled, others): (Vec<_>, Vec<_>) =
        list.entries_of(person.id).map(|entry| &**entry).partition(|entry| entry.status == Status::Joined);
    let credits: Credits = enrolled.iter().map(|entry| list.credits_of(entry)).sum();
    let sections: usize = enrolled.iter().map(|entry| entry.granted.len()).sum();
    let summary = match enrolled.len() {
        0 => words.mail_schedule_empty(),
        _ if credits == Credits::default() => words.mail_schedule_sections(sections),
        _ => words.mail_schedule_credits(sections, words.credits(credits)),
    };
    let lines = enrolled.into_iter().chain(others).flat_map(|entry: &Entry| {
        let sections = entry.pools().iter().map(|pool| words.section_in_full(&list.pool(*pool).spec));
        sections.map(|section| match (list.position(entry), entry.status) {
            (Some(position), _) => words.mail_schedule_position(position, section),
            (None, Status::Waiting) => words.mail_schedule_waiting(section),
            (None, Status::Invited) => words.mail_schedule_offered(section),
            _ => section,
        })
    });
    [summary].into_iter().chain(lines).chain([words.times_are_in(list.head().time_zone.to_string())]).collect()
}
