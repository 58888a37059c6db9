//! What staff call a report's dimensions and groups.

use jiff::civil::Date;
use seatline_core::{CustomField, FieldKind, List};
use seatline_engine::reports::{Dimension, Interval, Origin};
use seatline_words::ENGLISH;
use seatline_words::english::capitalised;

use crate::nouns::nouns;

fn field<'a>(list: &'a List, key: &str) -> Option<&'a CustomField> {
    list.settings().fields.iter().find(|field| field.key == key)
}

pub(super) fn dimension(list: &List, dimension: &Dimension) -> String {
    match dimension {
        Dimension::Origin(Origin::UtmSource) => "UTM source".into(),
        Dimension::Origin(Origin::UtmMedium) => "UTM medium".into(),
        Dimension::Origin(Origin::UtmTerm) => "UTM term".into(),
        Dimension::Origin(Origin::UtmContent) => "UTM content".into(),
        Dimension::Pool => capitalised(nouns(list.head().preset).pool),
        Dimension::Field(key) => field(list, key).map_or(key, |field| &field.label).clone(),
        other => capitalised(&other.to_string()),
    }
}

pub(super) fn dimension_in_a_sentence(list: &List, by: &Dimension) -> String {
    match (by, dimension(list, by)) {
        (Dimension::Field(_), label) => format!("“{label}”"),
        (_, name) if name.starts_with("UTM") => name,
        (_, name) => name.to_lowercase(),
    }
}

pub(super) fn period(interval: Interval, first: Date) -> String {
    let format = match interval {
        Interval::Day => "%-d %b %Y",
        Interval::Week => "Week of %-d %b %Y",
        Interval::Month => "%B %Y",
    };
    first.strftime(format).to_string()
}

pub(crate) fn group(list: &List, dimension: &Dimension, key: Option<&str>) -> String {
    let is_yes_no = |key| field(list, key).is_some_and(|field| field.kind == FieldKind::YesNo);
    match (dimension, key) {
        (Dimension::Origin(Origin::Source), None) => "Direct or unknown".into(),
        (Dimension::Pool, None) => "Any, not yet placed".into(),
        (Dimension::Channel, None) => "No offer sent".into(),
        (Dimension::Field(key), None) if !field(list, key).is_some_and(CustomField::outlives_erasure) => {
            "Not given, or erased".into()
        }
        (_, None) => "Not given".into(),
        (Dimension::Time(interval), Some(key)) => key.parse().map_or(key.into(), |first| period(*interval, first)),
        (Dimension::Tier, Some(tier)) => format!("Tier {tier}"),
        (Dimension::Pool, Some(code)) => {
            list.pool_by_code(code).map_or(code.into(), |pool| ENGLISH.choice_label(list, pool.id))
        }
        (Dimension::Channel, Some(channel)) => capitalised(channel),
        (Dimension::Field(key), Some("true")) if is_yes_no(key) => "Yes".into(),
        (Dimension::Field(key), Some("false")) if is_yes_no(key) => "No".into(),
        (_, Some(key)) => key.into(),
    }
}
