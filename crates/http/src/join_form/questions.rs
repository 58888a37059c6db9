//! The questions on a list's join form, worked out from its settings and from the pools that it has.

use std::collections::BTreeSet;

use jiff::civil::Date;
use seatline_core::{Confirm, GuestField, List, Menu, Named, Pool, Time, Wants};
use seatline_words::Words;

use super::field::{Field, Offered};
use super::form::WITH_FRIENDS;
use super::seats_left;
use crate::{Site, reader};

/// More pools than this make a menu, and not radio buttons.
const MOST_BUTTONS: usize = 24;
/// Someone standing at a door is asked first what a host would ask.
const AT_A_DOOR: [&str; 5] = ["party_size", "name", "phone", "sms_consent", "email"];
const MOST_CHOICES: usize = 5;

/// How a guest says which seats they are after.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Presentation {
    /// Several pools, in order.
    Ranking,
    /// One pool.
    Naming,
    /// Any of some dates, and perhaps a class.
    Dating,
    /// Whatever suits their wants.
    Wanting,
}

pub struct Questions<'a> {
    list: &'a List,
    pools: Vec<&'a Pool>,
    pub menu: Menu,
    pub presentation: Presentation,
    can_text: bool,
    words: Words,
}

impl<'a> Questions<'a> {
    pub fn of(site: &Site, list: &'a List) -> Self {
        let now = site.engine.now();
        let asks = |field| list.settings().asks_for(field);
        // A term has thousands of pools, and no form.
        let has_choice = asks(GuestField::Pools) || asks(GuestField::Wants);
        let (pools, menu) = if has_choice { (list.open_pools(now), list.menu(now)) } else { Default::default() };
        let dates = menu.values("date").len();
        let has_class = |pool: &&Pool| pool.spec.attributes.contains_key(Named::TicketClass.as_str());
        let is_dated = pools.iter().all(|pool| pool.spec.starts_at.is_some())
            && dates > 1
            && (dates == pools.len() || pools.iter().all(has_class))
            && !has_two_shows_a_day(list, &pools);
        let presentation = match asks(GuestField::Pools) && !pools.is_empty() {
            true if asks(GuestField::Rank) && list.settings().ranks_choices() => Presentation::Ranking,
            true if asks(GuestField::Wants) && is_dated => Presentation::Dating,
            true => Presentation::Naming,
            false => Presentation::Wanting,
        };
        Self { list, pools, menu, presentation, can_text: site.engine.can_text(), words: reader::words(list.head()) }
    }

    pub fn in_words(self, words: Words) -> Self {
        Self { words, ..self }
    }

    /// Whether the list had pools to choose from, and all have begun or been cancelled.
    pub fn is_over(&self) -> bool {
        self.list.settings().asks_for(GuestField::Pools) && self.pools.is_empty() && self.list.pool_count() > 0
    }

    pub fn pools(&self) -> &[&'a Pool] {
        &self.pools
    }

    /// What is wanted comes first, then who wants it, and then the rest.
    pub fn fields(&self, has_group: bool) -> Vec<Field> {
        let (settings, words) = (self.list.settings(), self.words);
        let asked = |field: GuestField, question: Field| {
            let is_required = question.is_required || settings.requires(field.as_str());
            settings.asks_for(field).then(|| question.required(is_required))
        };
        let needs_phone = settings.confirm == Confirm::Sms;
        let email = match settings.phone_may_stand_alone(self.can_text) {
            true if needs_phone => Field::email(words).required(false),
            true if settings.host_stand => Field::email(words).required(false),
            true => Field::email(words).required(false).hint(words.ask_either()),
            false => Field::email(words),
        };
        let phone = Field::phone(words).required(needs_phone);
        // At a door the number comes first, and so has the hint.
        let phone = if settings.host_stand && !needs_phone && !email.is_required {
            phone.hint(words.ask_either())
        } else {
            phone
        };
        let mut party = Field::new("party_size", words.ask_party_size(), "number", "off")
            .when_blank(words.flaw_no_party_size())
            .required(true);
        party.values.extend((!settings.requires("party_size")).then(|| "1".to_owned()));
        let (applicant, name) = match self.presentation {
            Presentation::Ranking => {
                let child = Field::new("applicant", words.ask_child(), "text", "off")
                    .when_blank(words.flaw_no_child())
                    .required(true);
                (child.hint(words.ask_child_hint()), words.ask_your_name())
            }
            _ => (Field::applicant(words), words.ask_name()),
        };
        let needs = Field::new("accessibility_needs", words.ask_needs(), "text", "off");
        let friends = Field::tick(WITH_FRIENDS, words.ask_friends());
        let twins = Field::tick("shares_draw", words.ask_twin());
        let who = [asked(GuestField::Applicant, applicant), asked(GuestField::PartySize, party)];
        let rest = [
            asked(GuestField::PriorityReason, self.priority()).filter(|field| field.options.len() > 1),
            asked(GuestField::SharesDraw, twins.hint(words.ask_twin_hint()))
                .filter(|_| self.list.head().takes_entrants()),
            Some(email),
            asked(GuestField::Phone, phone),
            (settings.asks_for(GuestField::Phone) && self.can_text)
                .then(|| Field::sms_consent(words, &self.list.head().name)),
            asked(GuestField::Name, Field::new("name", name, "text", "name").when_blank(words.flaw_no_name())),
            asked(GuestField::AccessibilityNeeds, needs.hint(words.ask_needs_hint())),
            asked(GuestField::Group, friends.hint(words.ask_friends_hint())).filter(|_| !has_group),
        ];
        let mut fields: Vec<_> = (who.into_iter().flatten().chain(self.seats()).chain(rest.into_iter().flatten()))
            .chain(settings.fields.iter().map(|field| Field::custom(words, settings, field)))
            .collect();
        if settings.host_stand {
            fields.sort_by_key(|field| AT_A_DOOR.iter().position(|name| *name == field.name).unwrap_or(usize::MAX));
        }
        fields
    }

    /// The questions of which seats are wanted.
    pub fn seats(&self) -> Vec<Field> {
        let names = self.menu.0.keys().filter(|_| self.list.settings().asks_for(GuestField::Wants));
        let mut wants: Vec<_> = names.filter_map(|name| self.want(name)).collect();
        wants.sort_by_key(|want| (!want.is_required, want.input_type == "tick"));
        match self.presentation {
            Presentation::Ranking => {
                let cohort = [Named::Term, Named::Grade].into_iter().filter_map(|name| self.want(name.as_str()));
                cohort.map(|field| field.required(true)).map(without_blank).chain(self.ranking()).collect()
            }
            Presentation::Naming => self.naming().into_iter().collect(),
            Presentation::Dating => [self.dates()].into_iter().chain(wants).collect(),
            Presentation::Wanting => wants,
        }
    }

    /// The question for an attribute, if the answer could make a difference.
    fn want(&self, name: &str) -> Option<Field> {
        let (settings, values, words) = (self.list.settings(), self.menu.values(name), self.words);
        let (is_listed, path) = (settings.options.contains_key(name), Wants::path(name));
        let is_required = settings.requires(name)
            || self.presentation == Presentation::Dating && name == Named::TicketClass.as_str() && values.len() > 1;
        let is_universal = values.len() == 1 && self.pools.iter().all(|pool| pool.spec.attributes.contains_key(name));
        let is_of_start = Wants::OF_THE_START.contains(&name);
        if values.is_empty() || !is_listed && !is_required && (is_universal || is_of_start) {
            return None;
        }
        if name == "date" && self.presentation == Presentation::Dating {
            return None;
        }
        if !is_required && values.iter().all(|value| matches!(value.as_str(), "true" | "false")) {
            let label = if name == Wants::ACCESSIBLE { words.ask_step_free() } else { words.attribute(settings, name) };
            return values.iter().any(|value| value == "true").then(|| Field::tick(path, label));
        }
        let options = values.iter().map(|value| Offered::new(value, words.attribute_value(settings, name, value)));
        let field = match name.parse::<Named>() {
            Ok(_) => {
                let any = (!is_required).then(|| Offered::new("", words.no_preference()));
                Field::choice(path, words.attribute(settings, name), "radio", any.into_iter().chain(options))
            }
            Err(_) => {
                Field::choice(path, words.attribute(settings, name), "checkbox", options).hint(match is_required {
                    true => words.tick_all_that_suit(),
                    false => words.tick_all_or_none(),
                })
            }
        };
        Some(field.required(is_required))
    }

    fn date_of(&self, pool: &Pool) -> Option<Date> {
        Some(self.list.head().time_zone.rules().to_datetime(pool.spec.starts_at?.timestamp()).date())
    }

    /// "19:30 GMT".
    fn time_of(&self, pool: &Pool) -> Option<String> {
        Some(self.words.time_of_day(self.list.head().time_zone.at(pool.spec.starts_at?)))
    }

    fn dates(&self) -> Field {
        let option = |pools: &[&Pool]| {
            let date = self.date_of(pools[0])?;
            let starts = pools.chunk_by(|a, b| a.spec.starts_at == b.spec.starts_at);
            let time = Some(self.words.all_of(starts.filter_map(|pools| self.time_of(pools[0]))));
            let seats = pools.iter().filter_map(|pool| match pools.len() {
                1 => seats_left::with_line(self.words, self.list, pool.id),
                _ => seats_left::of_class(self.words, self.list, pool.id),
            });
            Some(Offered { time, seats: seats.collect(), ..Offered::new(date.to_string(), self.words.date(date)) })
        };
        let options = self.pools.chunk_by(|a, b| self.date_of(a) == self.date_of(b)).filter_map(option);
        (Field::choice(Wants::path("date"), self.words.ask_dates(), "checkbox", options).required(true))
            .hint(self.words.ask_dates_hint())
    }

    fn naming(&self) -> Option<Field> {
        self.list.innermost_pools().nth(1)?;
        let is_required = !self.list.settings().any_pool;
        if self.pools.len() > MOST_BUTTONS {
            let options = self
                .pools
                .iter()
                .map(|pool| Offered::new(&pool.spec.code, self.words.choice_label(self.list, pool.id)));
            return Some(Field::choice("pools", self.words.ask_choice(), "menu", options).required(is_required));
        }
        let option = |(index, pool): (usize, &&Pool)| Offered {
            time: self.time_of(pool),
            seats: Vec::from_iter(seats_left::with_line(self.words, self.list, pool.id)),
            heading: self.date_of(pool).filter(|_| index == 0).map(|date| self.words.date(date)),
            ..Offered::new(&pool.spec.code, self.words.pool_name(self.list, pool.id))
        };
        let by_date = self.pools.chunk_by(|a, b| self.date_of(a) == self.date_of(b));
        let options = by_date.flat_map(|pools| pools.iter().enumerate().map(option));
        let any = (!is_required).then(|| Offered::new("", self.words.no_preference()));
        Some(
            Field::choice("pools", self.words.ask_choice(), "radio", any.into_iter().chain(options))
                .required(is_required),
        )
    }

    fn ranking(&self) -> Vec<Field> {
        let option = |pool: &&Pool| {
            let only_value = |name: Named| match pool.spec.attributes.get(name.as_str())?.values() {
                [value] => Some((name, value.to_string())),
                _ => None,
            };
            let cohort = [Named::Term, Named::Grade].into_iter().filter_map(only_value).collect();
            Offered { cohort, ..Offered::new(&pool.spec.code, self.words.choice_label(self.list, pool.id)) }
        };
        let options = || self.pools.iter().map(option);
        let choice = |index: usize| {
            let label = self.words.ask_ranked_choice(index + 1);
            let mut field = Field { index: Some(index), ..Field::choice("choices", label, "menu", options()) };
            field.values.extend(options().map(|only| only.value).filter(|_| self.pools.len() == 1));
            match index {
                0 if self.pools.len() > 1 => field.required(true).hint(self.words.ask_ranked_choice_hint()),
                _ => field.required(index == 0),
            }
        };
        let grade = |pool: &&Pool| self.list.attributes_of(pool.id).remove(Named::Grade.as_str());
        let mut grades: Vec<_> = self.pools.iter().map(grade).collect();
        grades.sort_unstable();
        let most = grades.chunk_by(PartialEq::eq).map(<[_]>::len).max();
        (0..most.unwrap_or(0).min(MOST_CHOICES)).map(choice).collect()
    }

    fn priority(&self) -> Field {
        let (settings, words) = (self.list.settings(), self.words);
        let claims = settings.priorities().map(|(reason, tier)| Offered::new(reason, words.own(settings, &tier.name)));
        let options = [Offered::new("", words.none_of_these())].into_iter().chain(claims);
        Field::choice("priority_reason", words.priority(), "radio", options).hint(words.ask_priority_hint())
    }
}

fn without_blank(mut field: Field) -> Field {
    field.options.retain(|option| !option.value.is_empty());
    field
}

/// A tick for the day could then not say which is meant.
fn has_two_shows_a_day(list: &List, pools: &[&Pool]) -> bool {
    let date = |start: Time| list.head().time_zone.rules().to_datetime(start.timestamp()).date();
    let starts = Vec::from_iter(BTreeSet::from_iter(pools.iter().filter_map(|pool| pool.spec.starts_at)));
    starts.windows(2).any(|pair| date(pair[0]) == date(pair[1]))
}
