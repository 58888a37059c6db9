//! Events, clinics and admissions as their guests and staff meet them.

mod admissions;
mod clinics;
mod events;
mod named;

use crate::harness::Reply;

/// The values of a group of checkboxes or radio buttons: all of them, or those that are ticked.
fn boxes(page: &Reply, name: &str, only_ticked: bool) -> Vec<String> {
    let inputs = page.tags("input").into_iter().filter(|input| input.get("name").as_deref() == Some(name));
    inputs.filter(|input| !only_ticked || input.has_flag("checked")).filter_map(|input| input.get("value")).collect()
}
