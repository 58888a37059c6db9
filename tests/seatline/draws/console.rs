use serde_json::json;

use crate::harness::Site;

#[test]
fn staff_see_whom_each_step_affects_before_they_take_it() {
    let site = Site::start();
    let school = site.list("admissions").with_pool("north", 1);
    let (dana, at) = (site.console("Dana", "manager"), format!("/staff/lists/{}", school.slug));
    let ana = school.add_with("ana", json!({"name": "Ana"}));
    school.add_with("slow", json!({"confirmed": false}));
    dana.follow(&format!("{at}/entries/1/edit"), &[("weight", "4")]).says("Given a weight of 4 by Dana");
    dana.get(&format!("{at}/draw/practice")).is_page(200).says("throwaway seed").says("Ana");
    let terms = [("method", "deferred_acceptance"), ("public_source", "Saturday's numbers")];
    dana.submit(&format!("{at}/draw"), &[terms[0], ("closes_at", "2020-01-01T00:00")])
        .is_page(422)
        .says("in the future");
    dana.follow(&format!("{at}/draw"), &terms).says("Close entries");

    dana.get(&format!("{at}/draw/close")).says("Close with 1 entrant?").says("left out: 1").says("Ana");
    dana.follow(&format!("{at}/draw/close"), &[]);
    dana.get(&format!("{at}/draw/run")).says("Run the draw for 1 entrant?").says("Saturday's numbers");
    dana.submit(&format!("{at}/draw/run"), &[]).is_page(422).says("is required");
    ana.is("waiting");
    dana.follow(&format!("{at}/draw/run"), &[("public_value", "4 8 15")]).says("The draw is made");

    ana.is("invited");
    dana.submit(&format!("{at}/draw/run"), &[("public_value", "4 8 16")]).is_page(409);
    dana.get(&format!("{at}/draw/result")).is_page(200).says("Ana").says("north");
    dana.get(&format!("{at}/entries/1")).says("Drew number 1").says("Number drawn");
    dana.get(&format!("{at}/activity")).says("Ran the draw");
}

#[test]
fn staff_can_read_the_whole_result_with_its_tiers_by_name() {
    let site = Site::start();
    let school = site.list("admissions").with_pool("north", 1);
    let (dana, at) = (site.console("Dana", "manager"), format!("/staff/lists/{}/draw", school.slug));
    school.add_with("ana", json!({"name": "Ana", "tier": -3}));
    school.add_with("zed", json!({"name": "Zed Last", "tier": 4}));
    school.crowd(24);
    super::commit(&school, json!({}));
    super::close_and_run(&school);

    let first = dana.get(&format!("{at}/result"));

    first.says("Sibling of a pupil").says("No priority").says("Further down");
    assert!(!first.words().contains("Zed Last") && !dana.get(&at).words().contains("Publish this"));
    let last = dana.get(&format!("{at}/result?skip=25"));
    assert!(!last.says("Zed Last").says("Tier 4").words().contains("Further down"));
}
