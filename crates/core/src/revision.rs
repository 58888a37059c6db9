//! What an edit changed, as the record keeps it.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use thin_vec::ThinVec;
use utoipa::ToSchema;

use crate::list::Head;

/// One field that was changed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Revision {
    /// Such as `offer_window` or `drip.count`.
    pub field: String,
    /// The old value and the new. Left out where they may be personal, since the record is never erased.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<Value>>)]
    pub values: Option<[Value; 2]>,
}

impl Revision {
    pub(crate) fn of(field: &str) -> Self {
        Self { field: field.into(), values: None }
    }

    /// The fields in which two settings, or two pools, differ.
    pub(crate) fn between<T: Serialize>(old: &T, new: &T) -> ThinVec<Self> {
        let mut found = ThinVec::new();
        let [old, new] = [old, new].map(|version| serde_json::to_value(version).unwrap_or_default());
        compare(None, &old, &new, &mut found);
        found
    }

    pub(crate) fn of_list(old: &Head, new: &Head) -> ThinVec<Self> {
        let own = |head: &Head| [head.name.clone(), head.time_zone.to_string()];
        let own = ["name", "time_zone"].into_iter().zip(own(old).into_iter().zip(own(new)));
        own.filter(|(_, (old, new))| old != new)
            .map(|(field, (old, new))| Self { field: field.into(), values: Some([old.into(), new.into()]) })
            .chain(Self::between(&old.settings, &new.settings))
            .collect()
    }
}

fn compare(path: Option<&str>, old: &Value, new: &Value, found: &mut ThinVec<Revision>) {
    if old == new {
        return;
    }
    let names: BTreeSet<_> = [old, new].into_iter().filter_map(Value::as_object).flat_map(|it| it.keys()).collect();
    if names.is_empty() {
        let values = (is_impersonal(old) && is_impersonal(new)).then(|| [old.clone(), new.clone()]);
        return found.push(Revision { field: path.unwrap_or_default().into(), values });
    }
    for name in names {
        let path = path.map_or_else(|| name.clone(), |path| format!("{path}.{name}"));
        compare(Some(&path), &old[name], &new[name], found);
    }
}

/// Numbers, flags, and the tokens that spell a choice, a time, a period or a colour. Anything else is free text.
fn is_impersonal(value: &Value) -> bool {
    match value {
        Value::String(text) => {
            text.len() <= 30
                && text.starts_with(|first: char| first.is_ascii_lowercase() || first.is_ascii_digit() || first == '#')
                && text.chars().all(|letter| letter.is_ascii_alphanumeric() || "#_-:.".contains(letter))
        }
        Value::Array(items) => items.iter().all(is_impersonal),
        Value::Object(_) => false,
        _ => true,
    }
}
