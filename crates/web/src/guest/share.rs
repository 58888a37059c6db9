//! The referral link, and ways to pass it on.

use seatline_core::{Head, ReferralCode};
use seatline_engine::Links;
use seatline_notify::wording::referral_terms;

use crate::percent::encoded;

pub(super) struct Share {
    pub url: String,
    pub terms: String,
    /// Plain links, so that no other site's script runs here or learns of the visit.
    pub services: Vec<(&'static str, String)>,
}

impl Share {
    /// `None` on a list where referrals earn nothing.
    pub fn new(links: &Links, head: &Head, code: ReferralCode) -> Option<Self> {
        let spots = Some(head.settings.spots_per_referral).filter(|spots| *spots > 0)?;
        let url = links.referral_url(head, code);
        let words = format!("Join me on the list for {}", head.name);
        let (subject, link, message) = (encoded(&words), encoded(&url), encoded(&format!("{words}: {url}")));
        let services = vec![
            ("Email", format!("mailto:?subject={subject}&body={message}")),
            ("WhatsApp", format!("https://wa.me/?text={message}")),
            ("X", format!("https://x.com/intent/post?text={subject}&url={link}")),
            ("LinkedIn", format!("https://www.linkedin.com/sharing/share-offsite/?url={link}")),
        ];
        Some(Self { url, terms: referral_terms(spots), services })
    }
}
