//! Entering a cart for the student's opening, and how that stands.

use axum::response::{IntoResponse, Redirect, Response};
use seatline_app::{draw, people};
use seatline_core::{AccountChange, Rule};
use seatline_http::body::Form;
use seatline_http::problem::Result;
use serde::Deserialize;

use super::{cart, home};
use crate::sign_in::Session;

pub(super) enum Entering {
    /// The window is ahead, and nothing will happen then unless the student enters.
    Invited,
    Entered {
        /// What will happen, and when.
        outlook: String,
        /// The page with its draw's commitment.
        draw_path: Option<String>,
    },
    Drafting,
}

impl Entering {
    pub fn of(session: &Session) -> Option<Self> {
        let (list, now, words) = (&*session.list, session.site.engine.now(), session.words);
        let is_moot = list.head().pending_draft().is_some() || list.settings().archived.is_some();
        let student = list.student_of(session.person).filter(|_| !is_moot)?;
        if student.account.entered_at.is_none() {
            let is_in_time =
                list.window_to_enter(student, now).is_ok_and(|opening| now < opening || !list.is_opening());
            let is_let_in_early = student.account.waives(Rule::NotOpen, &[]);
            let is_being_drafted = student
                .account
                .drafted
                .as_ref()
                .zip(list.head().draw.as_ref())
                .is_some_and(|(own, draw)| own.draw == draw.id && list.head().is_drafting_window());
            return if is_being_drafted {
                Some(Self::Drafting)
            } else {
                (is_in_time && !is_let_in_early).then_some(Self::Invited)
            };
        }
        let outlook = match list.opening_for(student) {
            Some(opening) if now < opening => words.cart_entered_for(words.when(list.head().time_zone.at(opening))),
            _ if list.awaits_opening(student) || !list.settings().open || list.settings().is_on_hold() => {
                words.cart_entered_delayed()
            }
            _ => return Some(Self::Drafting),
        };
        let draw_path = draw::awaiting(&session.site.links, list, student).map(|draw| draw::path(list.head(), draw.id));
        Some(Self::Entered { outlook, draw_path })
    }

    pub fn is_invited(&self) -> bool {
        matches!(self, Self::Invited)
    }
}

#[derive(Deserialize)]
pub(super) struct Pressed {
    withdraw: Option<String>,
}

pub(super) async fn enter_or_withdraw(mut session: Session, Form(pressed, key): Form<Pressed>) -> Result<Response> {
    let change = if pressed.withdraw.is_some() { AccountChange::WithdrawCart } else { AccountChange::EnterCart };
    let use_case = people::change_account(session.person, change);
    Ok(match session.attempt(use_case, &key).await? {
        Ok(_) => Redirect::to(&format!("{}/cart", home(session.list.head()))).into_response(),
        Err(refusals) => cart::refused(&session, &refusals),
    })
}
