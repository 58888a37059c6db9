//! What staff call the events that a webhook can be sent.

use seatline_core::EventKind;
use seatline_words::english::capitalised;

/// A test has no kind.
pub(super) fn event_name(kind: Option<EventKind>) -> String {
    let Some(kind) = kind else { return "A test".into() };
    capitalised(&match kind {
        EventKind::Created => "signed up, or was added".into(),
        EventKind::Confirmed => "confirmed their address".into(),
        EventKind::Queued => "took a place in line".into(),
        EventKind::Invited => "was made an offer".into(),
        EventKind::Announced => "was told of an offer after quiet hours".into(),
        EventKind::Reached => "was reached with their offer".into(),
        EventKind::Reminded => "was reminded of an offer".into(),
        EventKind::MissedOffers => "keeps missing offers".into(),
        EventKind::Rerouted => "was sent their offer another way".into(),
        EventKind::Unreached => "could not be told of their offer".into(),
        EventKind::Drawn => "got their place in a draw".into(),
        EventKind::Joined => "got a seat".into(),
        EventKind::Declined => "declined an offer".into(),
        EventKind::Lapsed => "missed an offer, and kept their place".into(),
        EventKind::Expired => "missed their last offer".into(),
        EventKind::Cancelled => "left, or was cancelled".into(),
        EventKind::Finished => "finished with their seat".into(),
        EventKind::Extended => "got longer to answer".into(),
        EventKind::TierChanged => "changed tier".into(),
        EventKind::Edited => "had their details changed".into(),
        EventKind::RequestChanged => "had their request changed".into(),
        EventKind::Readdressed => "had their address replaced".into(),
        EventKind::Bounced => "has an address that takes no mail".into(),
        EventKind::AddressMended => "has an address that takes mail again".into(),
        EventKind::Replied => "sent a text".into(),
        EventKind::Written => "was written to by staff".into(),
        EventKind::Forewarned => "was told that they are next".into(),
        EventKind::MilestoneReached => "earned a reward for referrals".into(),
        EventKind::Erased => "had their data erased".into(),
        EventKind::ReferralCredited => "earned a referral".into(),
        EventKind::ReferralRevoked => "lost a referral".into(),
        EventKind::ReferralHeld => "was referred, and held for review".into(),
        EventKind::ReferralApproved => "was approved as a referral".into(),
        EventKind::ReferralRejected => "was rejected as a referral".into(),
        EventKind::Disqualified | EventKind::Reinstated | EventKind::Boosted => format!("was {kind}"),
        other => other.as_str().replace('_', " "),
    })
}
