//! What may be keeping a list from doing its job.

use seatline_http::phrases::stage_in_words;
use seatline_http::problem::Result;
use seatline_words::ENGLISH;

use crate::messages::delivery;
use crate::ui::{Panel, Tone};
use crate::{StaffRequest, applications, reception};

pub(super) async fn panel(request: &StaffRequest) -> Result<Option<Panel>> {
    let (site, settings) = (&request.site, request.list.settings());
    let now = site.engine.now();
    let opening = settings.opens_at.filter(|opening| settings.open && now < *opening);
    let deadline = settings.add_deadline.filter(|deadline| *deadline <= now);
    let warnings = [
        (!settings.open).then(|| match settings.archived {
            Some(archive) => format!("This list was archived on {}, and is read-only.", request.when(archive.at)),
            None => "This list is closed, so nobody new can sign up.".to_owned(),
        }),
        opening.map(|opening| {
            if settings.windows.is_empty() {
                format!("This list is not open yet. It opens on {}.", request.when(opening))
            } else {
                format!("Students who have no window may begin on {}.", request.when(opening))
            }
        }),
        settings.paused.then(|| "This list is paused. Free seats are kept for the line until you resume it.".into()),
        settings.awaiting_draw.then(|| match request.head().pending_draw() {
            Some(draw) => {
                format!("No place is offered until the draw. {}", stage_in_words(ENGLISH, request.head(), draw))
            }
            None => "No place is offered until a draw is made. A manager sets one up under Draw.".into(),
        }),
        deadline
            .map(|deadline| format!("The add deadline passed on {}, so lines no longer move.", request.when(deadline))),
        reception::warning(&request.list),
        applications::warning(request).await?,
    ];
    let warnings: Vec<_> = warnings.into_iter().flatten().chain(delivery::warnings(request).await?).collect();
    Ok((!warnings.is_empty()).then(|| Panel::bare().call_out(Tone::Warning, warnings)))
}
