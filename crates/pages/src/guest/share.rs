//! The referral link, and ways to pass it on.

use seatline_core::{Head, Milestone, ReferralCode};
use seatline_engine::Links;
use seatline_http::percent::encoded;
use seatline_words::Words;

use super::leaderboard;

pub(super) struct Share {
    pub url: String,
    pub terms: String,
    /// Plain links, so that no other site's script runs here or learns of the visit.
    pub services: Vec<(String, String)>,
    /// Each with the referrals that it takes.
    pub rewards: Vec<(u32, String)>,
    /// The referrals that the highest reward which they have earned takes.
    pub earned: u32,
    pub leaderboard_path: Option<String>,
}

impl Share {
    /// `None` where friends could not join, or would earn nothing.
    pub fn new(links: &Links, words: Words, head: &Head, code: ReferralCode) -> Option<Self> {
        let terms = words.referral_pitch(&head.settings)?;
        let url = links.referral_url(head, code);
        let invitation = words.share_invitation(&head.name);
        let (subject, link, message) = (encoded(&invitation), encoded(&url), encoded(&format!("{invitation}: {url}")));
        let services = vec![
            (words.share_by_email(), format!("mailto:?subject={subject}&body={message}")),
            ("WhatsApp".into(), format!("https://wa.me/?text={message}")),
            ("X".into(), format!("https://x.com/intent/post?text={subject}&url={link}")),
            ("LinkedIn".into(), format!("https://www.linkedin.com/sharing/share-offsite/?url={link}")),
        ];
        let reward = |it: &Milestone| (it.referrals, words.own(&head.settings, &it.reward));
        let rewards = head.settings.milestones.iter().map(reward).collect();
        Some(Self { url, terms, services, rewards, earned: 0, leaderboard_path: leaderboard::path(head) })
    }
}
