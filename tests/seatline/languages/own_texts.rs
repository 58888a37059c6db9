//! What staff write themselves, in each language.

use serde_json::json;

use crate::harness::{Fields, Site};

#[test]
fn a_message_is_all_in_the_lists_language_until_staff_give_their_words_in_the_guests() {
    let site = Site::start();
    let list = site.list("launch");
    let wording = |body| json!({"subject": "Orbit", "heading": "Orbit", "body": body});
    list.put("/templates/waiting", wording("Bring your passport.")).is(200);

    list.add_with("ann", json!({"language": "de"}));
    list.add_with("joe", json!({"language": "en-US"}));

    list.mail("ann", "waiting").says("Bring your passport.").says("See your place").says("You are getting this");
    list.mail("joe", "waiting").says("Bring your passport.");
    list.put("/templates/waiting?language=de", wording("Bitte Pass mitbringen."))
        .is(200)
        .has(json!({"language": "de"}));
    let german = list.mail("ann", "waiting");
    assert!(!german.says("Bitte Pass mitbringen.").text("text").contains("You are getting this"));
    list.get("/templates/waiting").is(200).has(json!({"body": "Bring your passport."}));
    list.get("/templates/waiting?language=tlh").blames("language");
}

#[test]
fn the_console_says_who_gets_a_changed_message_untranslated_and_takes_the_default_for_them() {
    let site = Site::start();
    let (list, dana) = (site.list_with("launch", json!({"languages": ["fr"]})), site.console("Dana", "manager"));
    let editor = format!("/staff/lists/{}/templates/waiting", list.slug);
    list.add_with("ann", json!({"language": "fr"}));
    let french = list.get("/templates/waiting?language=fr").is(200);

    let saved = dana.follow(&editor, &[("subject", "Hello"), ("heading", "Hello"), ("body", "Hello")]);
    saved.says("Those who read Français get this message in English (UK)");
    let unchanged = ["subject", "heading", "body"].map(|part| (part, french.text(part)));
    let saved = dana.follow(&format!("{editor}?language=fr"), &unchanged);

    assert!(!saved.words().contains("Those who read"));
    assert!(list.mail("ann", "waiting").text("html").contains(r#"<html lang="fr""#));
}

#[test]
fn staff_translate_their_form_and_a_text_that_they_edit_loses_its_translation() {
    let site = Site::start();
    let size = json!({"key": "size", "label": "Team size", "type": "choice", "options": ["Small"]});
    let list = site.list_with("launch", json!({"description": "Opens in May", "fields": [size]}));
    let (dana, page) = (site.console("Dana", "manager"), format!("/staff/lists/{}/languages/de", list.slug));
    let form = dana.get(&page);
    let names: Vec<_> =
        form.tags("input").iter().filter_map(|it| it.get("name")).filter(|it| it.starts_with("text_")).collect();
    let typed = ["Ab Mai", "Bitte Neuigkeiten", "Teamgröße", "Klein"];

    dana.follow(&page, &Vec::from_iter(names.iter().map(String::as_str).zip(typed))).says("All done");

    let german = list.public.get("?lang=de");
    typed.iter().fold(&german, |page, text| page.says(text));
    list.join_with("ann", json!({"language": "de", "consent": true, "metadata": {"size": "Small"}}))
        .has(json!({"consent_text": "Bitte Neuigkeiten", "metadata": {"size": "Small"}}));
    list.set(json!({"description": "Opens in June"}));
    list.public.get("?lang=de").says("Opens in June").says("Teamgröße");
}
