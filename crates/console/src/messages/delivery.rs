//! Telling staff that messages are not going out, and what is held until they do.

use seatline_app::records;
use seatline_app::records::Outage;
use seatline_core::{Channel, Entry, GuestField, List, Offer};
use seatline_http::problem::Result;
use seatline_words::english::counted;

use super::texts;
use crate::StaffRequest;
use crate::health::mail_trouble;

/// What keeps this list's mail and texts from going out, if anything does.
pub(crate) async fn warnings(request: &StaffRequest) -> Result<Vec<String>> {
    let site = &request.site;
    let (delivers_mail, sends_texts) = (site.delivers_mail, site.texts.twilio().is_some());
    let stored = records::delivery(&site.engine, delivers_mail, sends_texts);
    let ((health, mail_outage), text_outage) = stored.await?;
    let is_texted = |offer: &Offer| offer.channel == Some(Channel::Sms);
    let text_outage = text_outage.filter(|_| {
        request.list.settings().asks_for(GuestField::Phone)
            || held_offers(&request.list).any(|(_, offer)| is_texted(offer))
    });
    let down = |what: &str, Outage { since, error }| {
        format!("{what} since {}. They wait, and are tried again. The latest reason: {error}", request.when(since))
    };
    let troubles = [
        mail_outage.map(|outage| down("No emails have gone out", outage)).or_else(|| mail_trouble(site, &health)),
        text_outage.map(|outage| down("No texts have gone out", outage)),
        texts::trouble(request).await?,
    ];
    let mut warnings: Vec<_> = troubles.into_iter().flatten().collect();
    if !warnings.is_empty() {
        warnings.extend(held(&request.list));
    }
    Ok(warnings)
}

/// An offer whose message waits for the end of quiet hours is left out.
fn held_offers(list: &List) -> impl Iterator<Item = (&Entry, &Offer)> {
    list.unreached().filter_map(|id| {
        let entry: &Entry = list.entry(id)?;
        Some((entry, entry.offer.as_deref().filter(|offer| offer.is_held() && offer.announce_at.is_none())?))
    })
}

fn held(list: &List) -> Option<String> {
    let (mut offers, mut seats) = (0, 0);
    for (entry, _) in held_offers(list) {
        offers += 1;
        seats += entry.ask.party_size.0 as usize;
    }
    let verb = if seats == 1 { "is" } else { "are" };
    (offers > 0).then(|| {
        format!(
            "{} {verb} held for {} that no message has told of yet. Nobody's time to answer begins until they are reached.",
            counted(seats, "seat"),
            counted(offers, "offer")
        )
    })
}
