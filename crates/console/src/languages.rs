//! A list's languages, and staff's own texts in each.

use std::collections::BTreeMap;

use axum::response::Response;
use seatline_core::{GuestField, Language, List, Role, Settings, Time};
use seatline_http::body::Key;
use seatline_http::problem::{Problem, Result};
use seatline_http::request::Path;
use seatline_words::english::counted;
use seatline_words::{ENGLISH, Words};
use serde_json::json;

use super::ui::{Answers, Cell, Control, Form, Panel, Posted, Screen, Table};
use super::{Need, Pages, StaffRequest};

/// More pools than this are a catalog, which is not translated by hand.
const MOST_POOLS: usize = 100;

pub(super) fn pages() -> Pages {
    let manager = Need::List(Role::Manager);
    Pages::default()
        .get("/staff/lists/{slug}/languages", manager, show_languages)
        .post("/staff/lists/{slug}/languages", manager, save_languages)
        .get("/staff/lists/{slug}/languages/{tag}", manager, show_translations)
        .post("/staff/lists/{slug}/languages/{tag}", manager, save_translations)
}

/// Each language that the site can speak, by its tag and its own name.
pub(super) fn options() -> impl Iterator<Item = (&'static str, String)> {
    Words::all().iter().map(|words| (words.tag(), words.language_name()))
}

pub(super) fn name(language: &Language) -> String {
    Words::nearest(language).map_or_else(|| language.to_string(), Words::language_name)
}

/// For what someone is written to in, where there is a choice.
pub(super) fn control(settings: &Settings, current: Option<&Language>) -> Option<Control> {
    let mut languages: Vec<_> = Words::offered(settings).into_iter().map(Words::language).collect();
    languages.extend(current.filter(|current| !languages.contains(current)).cloned());
    let options = languages.iter().map(|language| (language.to_string(), name(language)));
    let options = [(String::new(), "The list's own".to_owned())].into_iter().chain(options);
    (languages.len() > 1 || current.is_some()).then(|| Control::menu("language", "Language", options).maybe(current))
}

/// The languages in which staff can write for the list, its own first.
pub(super) fn writable(settings: &Settings) -> Vec<Words> {
    let offered = Words::offered(settings);
    let is_first =
        |words: &&Words| offered.iter().find(|other| other.written_as() == words.written_as()) == Some(words);
    offered.iter().filter(is_first).copied().collect()
}

/// All that staff wrote and a guest may read, each once.
fn own_texts(list: &List, now: Time) -> Vec<String> {
    let settings = list.settings();
    let mut texts: Vec<_> = settings.description.iter().chain(&settings.consent_text).cloned().collect();
    for field in &settings.fields {
        texts.extend([&field.label].into_iter().chain(&field.purpose).chain(&field.options).cloned());
    }
    texts.extend(settings.priorities().map(|(_, tier)| tier.name.clone()));
    texts.extend(settings.purposes.values().cloned());
    texts.extend(settings.milestones.iter().map(|milestone| milestone.reward.clone()));
    if (settings.asks_for(GuestField::Pools) || settings.asks_for(GuestField::Wants)) && list.pool_count() <= MOST_POOLS
    {
        let specs = list.open_pools(now).into_iter().map(|pool| &pool.spec).filter(|_| !settings.discreet);
        texts.extend(specs.flat_map(|spec| spec.title.iter().chain(&spec.description)).cloned());
        texts.extend(list.menu(now).0.iter().flat_map(|(name, values)| Words::own_in_attribute(name, values)));
    }
    let mut seen = std::collections::HashSet::new();
    texts.retain(|text| seen.insert(text.clone()));
    texts
}

async fn show_languages(request: StaffRequest) -> Screen {
    let (settings, texts) = (request.list.settings(), own_texts(&request.list, request.site.engine.now()));
    let form = Form::edit(request.at("/languages")).with([
        Control::menu("language", "The list's own language", options())
            .value(Words::of(settings).tag())
            .hint("The one that you write in. Anyone whose language is not offered gets this."),
        Control::checkboxes("languages", "Guests may also choose", options())
            .maybe(settings.languages.iter().filter_map(Words::nearest).map(Words::tag))
            .hint("Each gets their browser's language if it is ticked. The translations are model-written."),
    ]);
    let rows = writable(settings).into_iter().skip(1).filter(|_| !texts.is_empty()).map(|words| {
        let lacking = texts.iter().filter(|text| words.translation(settings, text).is_none()).count();
        let state = if lacking == 0 { "All done".into() } else { format!("{} to translate", counted(lacking, "text")) };
        [
            Cell::text(words.language_name()).to(request.at(format_args!("/languages/{}", words.tag()))),
            Cell::text(state),
        ]
    });
    let table = Table::new(["Language", "Your texts"], "There is nothing of yours to translate.").rows(rows);
    let own = Panel::new("Your own texts")
        .say("Your description, questions and consent box are shown as you wrote them until you translate them. Messages are translated under Templates.");
    request.screen("Languages").panel(Panel::default().form(form.submit("Save"))).panel(own.table(table))
}

async fn save_languages(request: StaffRequest, Posted(mut answers, key): Posted) -> Response {
    let mut page = show_languages(request.clone()).await;
    let saved = async {
        page.merge(&mut answers)?;

        let language: Language = answers.require("language")?;
        let languages: Vec<_> = answers.all("languages").collect();
        request.change_settings(json!({"language": language, "languages": languages}), &key).await
    };
    match saved.await {
        Ok(()) => request.done(&request.at("/languages"), "Languages saved."),
        Err(problem) => page.refused(&answers, problem),
    }
}

fn language_of(path: &Path) -> Result<Words> {
    path.last.parse().ok().and_then(|tag| Words::nearest(&tag)).ok_or_else(|| Problem::not_found("language"))
}

/// A field is named after its text, so that a text which is edited meanwhile does not get the old one's translation.
fn field_of(text: &str) -> String {
    let digest = aws_lc_rs::digest::digest(&aws_lc_rs::digest::SHA256, text.as_bytes());
    format!("text_{}", data_encoding::HEXLOWER.encode(&digest.as_ref()[..8]))
}

fn translations_screen(request: &StaffRequest, words: Words) -> Screen {
    let controls = own_texts(&request.list, request.site.engine.now()).into_iter().map(|text| {
        let control = if text.len() > 60 {
            Control::sentence(field_of(&text), &text)
        } else {
            Control::text(field_of(&text), &text)
        };
        let translation = words.translation(request.list.settings(), &text);
        control.maybe(translation).attribute("lang", words.tag()).attribute("dir", words.direction())
    });
    let form = Form::edit(request.at(format_args!("/languages/{}", words.tag()))).with(controls).submit("Save");
    (request.screen(words.language_name()).within("Languages", request.at("/languages")))
        .about("A text that is left blank is shown as you wrote it. If you edit the original, translate it again.")
        .panel(Panel::default().form(form))
}

async fn show_translations(request: StaffRequest, path: Path) -> Result<Screen> {
    Ok(translations_screen(&request, language_of(&path)?))
}

async fn save_translations(request: StaffRequest, path: Path, Posted(mut answers, key): Posted) -> Result<Response> {
    let words = language_of(&path)?;
    let mut page = translations_screen(&request, words);
    let saved = async {
        page.merge(&mut answers)?;
        translate(&request, words, &answers, &key).await
    };
    Ok(match saved.await {
        Ok(()) => {
            request.done(&request.at("/languages"), format!("Your texts in {} are saved.", words.language_name()))
        }
        Err(problem) => page.refused(&answers, problem),
    })
}

async fn translate(request: &StaffRequest, words: Words, answers: &Answers, key: &Key) -> Result<()> {
    let mut translations = request.list.settings().translations.clone();
    let is_ours = |tag: &Language| Words::nearest(tag).unwrap_or(ENGLISH).written_as() == words.written_as();
    let mut texts: BTreeMap<_, _> =
        translations.iter().filter(|(tag, _)| is_ours(tag)).flat_map(|(_, texts)| texts.clone()).collect();
    let originals = own_texts(&request.list, request.site.engine.now());
    let fields: Vec<_> = originals.iter().map(|original| field_of(original)).collect();
    if let Some((_, text)) =
        answers.pairs().find(|(name, _)| name.starts_with("text_") && fields.iter().all(|field| field != name))
    {
        let detail =
            format!("Nothing was saved, because the original of “{text}” has been changed. Translate the new one.");
        return Err(Problem::new(axum::http::StatusCode::CONFLICT, "changed", detail));
    }
    for original in originals {
        match answers.string(&field_of(&original)) {
            Some(text) => texts.insert(original, text),
            None => texts.remove(&original),
        };
    }
    translations.retain(|tag, _| !is_ours(tag));
    translations.extend((!texts.is_empty()).then(|| (words.written_as(), texts)));
    request.change_settings(json!({"translations": translations}), key).await
}
