use serde_json::json;

use crate::harness::{Fields, Site};

const LIST: &str = "/staff/lists/event-1";

#[test]
fn a_list_is_paused_resumed_and_closed() {
    let site = Site::start();
    let (list, dana) = (site.list("event").with_pool("floor", 1), site.console("Dana", "manager"));
    let press = |intent| dana.follow(&format!("{LIST}/settings/state"), &[("intent", intent)]);
    let (ana, ben) = (list.add("ana"), list.add("ben"));

    press("pause");
    ana.act("cancel").is(200);
    ben.is("waiting");
    let question = dana.submit(&format!("{LIST}/settings/state"), &[("intent", "resume")]);
    question.says("ben@example.org");
    ben.is("waiting");
    dana.send(&question, &format!("{LIST}/settings/state"), &[]).is(303);
    ben.is("invited");
    press("close");
    list.post("/entries", json!({"name": "Cy"})).is(409).has(json!({"code": "not_open"}));
}

#[test]
fn a_pool_is_made_edited_and_cancelled() {
    let site = Site::start();
    let (list, dana) = (site.list("event"), site.console("Dana", "manager"));
    let pool = [("code", "a/b"), ("capacity", "1"), ("counts", "seats"), ("attributes", "area: terrace, garden")];

    dana.submit(&format!("{LIST}/pools/new"), &pool).leads_to(&format!("{LIST}/pools/1"));
    list.pool("a%2Fb").has(json!({"capacity": 1, "attributes": {"area": ["terrace", "garden"]}}));
    assert!(dana.submit(&format!("{LIST}/pools/new"), &pool).body.contains("This is taken."));

    let (_ana, ben) = (list.add("ana"), list.add("ben"));
    let question = dana.submit(&format!("{LIST}/pools/1/edit"), &[("capacity", "2"), ("counts", "seats")]);
    let asking = &question.body;
    assert!(asking.contains("This frees seats for 1 waiting guest") && asking.contains(r#"name="capacity" value="2""#));
    ben.is("waiting");
    dana.send(&question, &format!("{LIST}/pools/1/edit"), &[]).is(303);
    ben.is("invited");

    dana.get(&format!("{LIST}/pools/1/cancel")).says("ben@example.org");
    dana.follow(&format!("{LIST}/pools/1/cancel"), &[]);
    ben.is("cancelled");
    dana.get(&format!("{LIST}/pools/2")).is(404);
}

#[test]
fn an_offers_length_is_a_number_and_a_unit() {
    let site = Site::start();
    let (list, dana) = (site.list("event"), site.console("Dana", "manager"));

    for (written, count, unit) in [("48h", "48", "hours"), ("1h30m", "90", "minutes"), ("1500ms", "1.5", "seconds")] {
        list.set(json!({"offer_window": written}));
        let page = dana.get(&format!("{LIST}/settings"));
        assert_eq!(page.input("offer_window").get("value").as_deref(), Some(count));
        assert!(page.body.contains(&format!(" selected>{unit}<")), "{written}");
    }
}
