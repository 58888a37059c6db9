use serde_json::json;

use super::shown;
use crate::harness::Site;

#[test]
fn a_key_is_shown_once_keeps_to_its_scope_and_is_revoked_at_once() {
    let site = Site::start();
    let (list, _other, dana) = (site.list("launch"), site.list("launch"), site.console("Dana", "owner"));

    let page = dana.submit("/staff/keys", &[("name", "<i>CRM</i>"), ("access", "read"), ("lists", &list.slug)]);

    let (key, keys) = (site.guest.bearing(shown(&page)), dana.get("/staff/keys"));
    assert!(!keys.body.contains(shown(&page)) && !keys.body.contains("<i>"));
    assert_eq!(key.all("/api/v1/lists").len(), 1);
    key.post("/api/v1/lists/launch-1/entries", json!({"name": "Ana"})).is(403);
    dana.get("/staff/keys/2/revoke").says("<i>CRM</i>");
    dana.follow("/staff/keys/2/revoke", &[]).says("Revoked");
    key.get("/api/v1/lists").is(401);
}

#[test]
fn a_list_that_does_not_exist_does_not_widen_a_key_to_all() {
    let site = Site::start();

    site.console("Dana", "owner").submit("/staff/keys", &[("name", "CRM"), ("lists", "gone")]).is_page(422);
}
