//! The language in which a student is written to.

use axum::response::{IntoResponse, Redirect, Response};
use seatline_core::AccountChange;
use seatline_http::body::Form;
use seatline_http::problem::Result;
use seatline_http::reader;
use seatline_http::reader::ChosenLanguage;

use crate::sign_in::{Anyone, destination};

pub(super) async fn choose_language(
    Anyone(session): Anyone,
    Form(chosen, key): Form<ChosenLanguage>,
) -> Result<Response> {
    let head = session.list.head();
    let words = chosen.among_offered(head)?;
    let change = AccountChange::ChooseLanguage(words.language());
    session.change_account(change, &key).await?;
    let back = Redirect::to(&destination(&head.slug, chosen.next.as_deref()));
    Ok((reader::remember(&session.site.links, words), back).into_response())
}
