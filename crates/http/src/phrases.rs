//! What both a guest's page and the console say of how a list stands.

use std::sync::Arc;

use seatline_core::draw::{Draw, Method, Stage};
use seatline_core::{Estimate, Head, List, Seats, Waits};
use seatline_words::Words;

use crate::Site;

/// Why the list takes no signups now, if it does not.
pub fn closure(site: &Site, words: Words, head: &Head) -> Option<String> {
    match head.settings.open {
        _ if head.settings.archived.is_some() => Some(words.list_ended()),
        true => Some(words.list_opens_on(words.when(head.time_zone.at(head.opening(site.engine.now())?)))),
        false => Some(words.list_is_closed()),
    }
}

/// A method's name, and what it does.
pub fn method_in_words(words: Words, method: Method) -> (String, String) {
    match method {
        Method::Lottery => (words.lottery_name(), words.lottery_method()),
        Method::DeferredAcceptance => (words.ranked_lottery_name(), words.ranked_lottery_method()),
        Method::SnakeDraft => (words.draft_name(), words.draft_method()),
    }
}

/// Its method, and which round it is if that is not the first.
pub fn name_in_words(words: Words, draw: &Draw) -> String {
    let (method, _) = method_in_words(words, draw.terms.method);
    if draw.round > 0 && draw.assigns_places() {
        words.draw_of_round(method, u32::from(draw.round) + 1)
    } else {
        method
    }
}

pub fn stage_in_words(words: Words, head: &Head, draw: &Draw) -> String {
    let when = |time| words.when(head.time_zone.at(time));
    match (draw.stage(), draw.terms.closes_at, draw.published()) {
        (.., Some(run)) => words.draw_made(when(run.at)),
        _ if head.has_set_aside(draw) => words.draw_set_aside(),
        (Stage::Open, ..) if draw.terms.window().is_some() && (head.settings.is_on_hold() || !head.settings.open) => {
            words.draw_on_hold()
        }
        (Stage::Open, Some(closing), _) if draw.terms.at_opening => words.draw_made_at_opening(when(closing)),
        (Stage::Open, Some(closing), _) => words.draw_closes(when(closing)),
        (Stage::Open, None, _) => words.draw_open(),
        (Stage::Closed, ..) => words.draw_closed(),
        _ => words.draw_running(),
    }
}

/// What someone who joined now could expect, for each size of party of which anything is known.
pub fn newcomers_waits(
    words: Words,
    list: &List,
    waits: &Waits,
    in_words: fn(Words, Estimate) -> String,
) -> Vec<(String, String)> {
    const LARGE: u32 = 7;
    let party = |size: u32| if size < LARGE { words.party_between(size - 1, size) } else { words.party_from(size) };
    let wait = |size| {
        let ask = Arc::new(list.ask(&[], None, Seats(size)).ok()?);
        waits.estimate(ask.party_size, list.position_of_next(&ask)?)
    };
    [2, 4, 6, LARGE].into_iter().filter_map(|size| Some((party(size), in_words(words, wait(size)?)))).collect()
}
