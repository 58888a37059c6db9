use seatline_core::{Role, Signup};
use serde_json::json;

use crate::harness::{List, object, signup};

#[test]
fn a_required_answer_is_asked_of_staff_and_guests_but_not_of_an_import() {
    let mut launch = List::launch().with(json!({"fields": [{"key": "team", "label": "Team", "required": true}]}));

    launch.ask("ana").is_invalid("metadata.team");
    launch.sign_up("ana").is_invalid("metadata.team");
    launch.submit(Signup { imported: true, ..signup("ana") }).is_new();
}

#[test]
fn the_answers_to_a_removed_sensitive_field_stay_hidden() {
    let field = json!({"key": "allergy", "label": "Allergy", "sensitive": true, "shown_to_hosts": true});
    let mut door = List::restaurant().with(json!({"fields": [field]}));
    let sees = |door: &List, role| {
        let mut metadata = object(json!({"allergy": "nuts", "table": "window"}));
        door.state.settings().redact(&mut metadata, role);
        metadata.len()
    };
    assert_eq!([Role::Viewer, Role::Host].map(|role| sees(&door, role)), [1, 2]);

    door.set(json!({"fields": []})).is_ok();

    assert_eq!([Role::Viewer, Role::Host, Role::Manager].map(|role| sees(&door, role)), [1, 1, 2]);
}
