//! The referral link, and ways to pass it on.

use seatline_core::{Head, ReferralCode};
use seatline_engine::Links;
use seatline_http::percent::encoded;
use seatline_words::Words;

pub(super) struct Share {
    pub url: String,
    pub terms: String,
    /// Plain links, so that no other site's script runs here or learns of the visit.
    pub services: Vec<(String, String)>,
}

impl Share {
    /// `None` on a list where referrals earn nothing.
    pub fn new(links: &Links, words: Words, head: &Head, code: ReferralCode) -> Option<Self> {
        let spots = Some(head.settings.spots_per_referral).filter(|spots| *spots > 0)?;
        let url = links.referral_url(head, code);
        let invitation = words.share_invitation(&head.name);
        let (subject, link, message) = (encoded(&invitation), encoded(&url), encoded(&format!("{invitation}: {url}")));
        let services = vec![
            (words.share_by_email(), format!("mailto:?subject={subject}&body={message}")),
            ("WhatsApp".into(), format!("https://wa.me/?text={message}")),
            ("X".into(), format!("https://x.com/intent/post?text={subject}&url={link}")),
            ("LinkedIn".into(), format!("https://www.linkedin.com/sharing/share-offsite/?url={link}")),
        ];
        Some(Self { url, terms: words.referral_terms(spots), services })
    }
}
