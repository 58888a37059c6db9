//! Answering a question from a ledger.

use std::cmp::Reverse;

use seatline_core::{Channel, Time, Zone};

use super::calendar::Calendar;
use super::dictionary::{Bundles, Words};
use super::figures::Count;
use super::ledger::{Column, EntryLine, Ledger};
use super::{Dimension, Group, Question, Report};

/// A signup, a wait or an offer, as far as its groups go.
struct Subject<'a> {
    index: usize,
    entry: &'a EntryLine,
    at: Time,
    bundle: u32,
    channel: Option<Channel>,
}

/// Gives each group a small number, so that counting needs no hashing.
enum Grouping<'a> {
    Nothing,
    Time(Calendar<'a>),
    Origin(usize, &'a Words),
    Field(&'a Column),
    Tier,
    Pool(&'a Bundles, &'a [String]),
    Channel,
}

impl Grouping<'_> {
    fn each_group_of(&mut self, subject: &Subject<'_>, mut each: impl FnMut(usize)) {
        match self {
            Self::Nothing => {}
            Self::Time(calendar) => each(calendar.number_of(subject.at)),
            Self::Origin(origin, _) => each(subject.entry.origins[*origin].into()),
            Self::Field(column) => each(column.answers[subject.index].into()),
            Self::Tier => each(subject.entry.tier.cast_unsigned().into()),
            Self::Pool(bundles, _) => match bundles.pools(subject.bundle) {
                [] => each(0),
                pools => pools.iter().for_each(|pool| each(pool.index() + 1)),
            },
            Self::Channel => each(subject.channel.map_or(0, |channel| channel as usize + 1)),
        }
    }

    fn key(&self, number: usize) -> Option<String> {
        match self {
            Self::Nothing => None,
            Self::Time(calendar) => Some(calendar.dates[number].to_string()),
            Self::Origin(_, words) => words.word(number),
            Self::Field(column) => column.words.word(number),
            Self::Tier => Some((number as i16).to_string()),
            Self::Pool(_, codes) => codes.get(number.checked_sub(1)?).cloned(),
            Self::Channel => Some(Channel::ALL[number.checked_sub(1)?].to_string()),
        }
    }

    fn sort(&self, groups: &mut [Group]) {
        groups.sort_by(|a, b| a.key.cmp(&b.key));
        match self {
            Self::Time(_) => {}
            Self::Tier => groups.sort_by_key(|group| group.key.as_ref().and_then(|tier| tier.parse::<i16>().ok())),
            _ => groups.sort_by_key(|group| Reverse(group.figures.total_signups)),
        }
    }
}

pub(super) fn answer(ledger: &Ledger, question: &Question, time_zone: Zone, pool_codes: &[String]) -> Report {
    let mut grouping = match &question.by {
        None => Grouping::Nothing,
        Some(Dimension::Time(interval)) => Grouping::Time(Calendar::new(*interval, &time_zone)),
        Some(Dimension::Origin(origin)) => Grouping::Origin(*origin as usize, &ledger.origins[*origin as usize]),
        Some(Dimension::Tier) => Grouping::Tier,
        Some(Dimension::Pool) => Grouping::Pool(&ledger.bundles, pool_codes),
        Some(Dimension::Channel) => Grouping::Channel,
        // The field may have been removed, or made sensitive, since the question was asked.
        Some(Dimension::Field(key)) => {
            ledger.fields.iter().find(|column| column.key == *key).map_or(Grouping::Nothing, Grouping::Field)
        }
    };
    let span = question.span(&time_zone);
    let (mut total, mut counts) = (Count::default(), Vec::<Count>::new());
    let mut add = |subject: Subject<'_>, count: &dyn Fn(&mut Count)| {
        if span.contains(&subject.at) {
            count(&mut total);
            grouping.each_group_of(&subject, |number| {
                if number >= counts.len() {
                    counts.resize_with(number + 1, Count::default);
                }
                count(&mut counts[number]);
            });
        }
    };

    // A pass for each kind of time, because neighbours mostly share a date and the calendar remembers the last.
    let subject = |index: usize, at| {
        let entry = &ledger.entries[index];
        Subject { index, entry, at, bundle: entry.bundle, channel: entry.channel }
    };
    for (index, entry) in ledger.entries.iter().enumerate() {
        add(subject(index, entry.signup_time), &|count| count.add_entry(entry));
    }
    for (index, entry) in ledger.entries.iter().enumerate() {
        if let Some(at) = entry.wait_ended_at() {
            let millis = (at.millis() - entry.signup_time.millis()).try_into().unwrap_or(0);
            add(subject(index, at), &|count| count.add_wait(millis));
        }
    }
    for ((id, _), offer) in &ledger.offers {
        let of_entry = subject(id.index(), offer.invited_at);
        add(Subject { bundle: offer.bundle, channel: offer.channel, ..of_entry }, &|count| count.add_offer(offer));
    }

    let counted = counts.into_iter().enumerate().filter(|(_, count)| !count.is_empty());
    let mut groups: Vec<_> =
        counted.map(|(number, count)| Group { key: grouping.key(number), figures: count.finish() }).collect();
    grouping.sort(&mut groups);
    Report { time_zone: time_zone.clone(), total: total.finish(), groups }
}
