//! What staff are told of a value that was refused.

use seatline_core::Flaw;

/// For the flaws whose English is not a predicate of their field, or speaks of the API's fields.
pub(super) fn own_sentence(flaw: &Flaw) -> Option<String> {
    Some(match flaw {
        Flaw::WantsWithPools => "Either choose one, or tick what any must offer, and not both.".into(),
        Flaw::PoolNeeded | Flaw::NoPool => "Say which they are to get.".into(),
        Flaw::NoSuchPool(code) => format!("Nothing has the code “{code}”."),
        Flaw::OutOfRange { least, most } if least == most => format!("This can only be {least}."),
        Flaw::NoExtension { .. } => "This must be later than the present deadline, and within 366 days.".into(),
        Flaw::Template(_) | Flaw::PartOfCombination(_) | Flaw::NotCombinable(_) => format!("{flaw}."),
        _ => return None,
    })
}

/// To go beside its field.
pub(super) fn sentence(flaw: &Flaw) -> String {
    own_sentence(flaw).unwrap_or_else(|| format!("This {flaw}."))
}
