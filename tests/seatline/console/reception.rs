use serde_json::json;

use crate::harness::Site;

#[test]
fn an_address_may_break_at_its_at_sign_and_its_dots() {
    let site = Site::start();
    let (clinic, rae) = (site.list("clinic"), site.console("Rae", "host"));
    clinic.add_with("ana.lima", json!({"name": "A.B. Lima"}));
    clinic.add("ben");

    let page = rae.get(&format!("/staff/lists/{}/reception", clinic.slug));

    for markup in [">A.B. Lima<", ">ana.<wbr>lima@<wbr>example.<wbr>org<", ">ben@<wbr>example.<wbr>org<"] {
        assert!(page.body.contains(markup), "{markup} in {}", page.body);
    }
}
