//! An operator's own languages and corrections: a folder for each tag, with files like those that ship.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{fs, io};

use seatline_core::Language;

use crate::catalog::{Catalog, Contents, shipped_files};
use crate::{SHIPPED, Source, Words};

static INSTALLED: OnceLock<Vec<Words>> = OnceLock::new();

#[derive(Debug, thiserror::Error)]
#[error("{}: {why}", path.display())]
pub struct Error {
    path: PathBuf,
    why: String,
}

fn at<Why: ToString>(path: &Path) -> impl Fn(Why) -> Error {
    |why| Error { path: path.to_owned(), why: why.to_string() }
}

/// A language that was read from a folder.
pub struct Added {
    pub words: Words,
    /// The messages, mails and texts that it leaves in English.
    pub lacking: Vec<String>,
}

impl Words {
    /// Every language that the site can speak.
    pub fn all() -> &'static [Self] {
        static AS_SHIPPED: OnceLock<Vec<Words>> = OnceLock::new();
        INSTALLED.get().unwrap_or_else(|| AS_SHIPPED.get_or_init(|| SHIPPED.iter().map(Self).collect()))
    }
}

/// Adds a folder's languages for as long as the process lasts. Only the first call has that effect.
pub fn install(folder: &Path) -> Result<Vec<Added>, Error> {
    let folders = children(folder)?.into_iter().filter(|path| path.is_dir());
    let added = folders.map(|path| read(&path)).collect::<Result<Vec<_>, _>>()?;
    let mut all: Vec<_> = SHIPPED.iter().map(Words).collect();
    for Added { words, .. } in &added {
        match all.iter_mut().find(|known| *known == words) {
            Some(known) => *known = *words,
            None => all.push(*words),
        }
    }
    INSTALLED.get_or_init(|| all);
    Ok(added)
}

/// Writes the files of a language that ships, to translate or correct. None is written over.
pub fn write(language: &Language, folder: &Path) -> Result<(), Error> {
    fs::create_dir_all(folder).map_err(at(folder))?;
    for (name, text) in shipped_files(language.as_str()) {
        let path = folder.join(name);
        fs::File::create_new(&path)
            .and_then(|mut file| io::Write::write_all(&mut file, text.as_bytes()))
            .map_err(at(&path))?;
    }
    Ok(())
}

/// Without those that are hidden.
fn children(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let items = fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>).map_err(at(folder))?;
    let shown = items.iter().filter(|item| !item.file_name().to_string_lossy().starts_with('.'));
    Ok(Vec::from_iter(BTreeSet::from_iter(shown.map(fs::DirEntry::path))))
}

fn read(folder: &Path) -> Result<Added, Error> {
    let name_of = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let language: Language = name_of(folder).parse().map_err(|why| at(folder)(format!("its name {why}")))?;
    let mut contents = Contents::shipped(&language);
    for path in children(folder)? {
        let name = name_of(&path);
        if name.ends_with(".ftl") || name == "mail.toml" || name == "texts.toml" {
            contents.add(&name, &fs::read_to_string(&path).map_err(at(&path))?).map_err(at(&path))?;
        }
    }
    let english = Contents::shipped(&Language::default());
    let Comparison { lacking, faults } = compare(&contents, &english);
    if let Some(fault) = faults.first() {
        return Err(at(folder)(fault));
    }
    let tag = language.to_string().leak();
    let catalog = Catalog::new(contents.over(english), language, lacking.is_empty());
    Ok(Added { words: Words(Box::leak(Box::new(Source { tag, catalog: catalog.into() }))), lacking })
}

#[derive(Debug, Default, PartialEq)]
struct Comparison {
    lacking: Vec<String>,
    faults: Vec<String>,
}

/// The English of this name, or else of its kind: `offer` for `offer-clinic`.
fn like<'a, T>(english: &'a BTreeMap<String, T>, name: &str) -> Option<&'a T> {
    english.get(name).or_else(|| english.get(name.split('-').next()?))
}

/// What stands between a template's braces, with one that is never closed running to its end.
fn tags(template: &str) -> Vec<&str> {
    let starts = template.match_indices('{').map(|(at, _)| at).filter(|at| !template[..*at].ends_with('{'));
    let tag = |rest: &'_ str| {
        [rest.find("}}"), rest.find("%}")].into_iter().flatten().min().map_or(rest.len(), |end| end + 2)
    };
    starts.map(|at| &template[at..at + tag(&template[at..])]).collect()
}

/// A template that has English's conditions in their order, and none but its variables, is sure to render.
fn unlike(kind: &str, name: &str, ours: &str, theirs: &str) -> Option<String> {
    let [(our_variables, our_conditions), (variables, conditions)] =
        [ours, theirs].map(|template| tags(template).into_iter().partition::<Vec<_>, _>(|tag| tag.starts_with("{{")));
    if let Some(unknown) = our_variables.iter().find(|tag| !variables.contains(tag)) {
        return Some(format!("the {kind} {name} has `{unknown}` where English has only {variables:?}"));
    }
    (!our_conditions.is_empty() && our_conditions != conditions).then(|| {
        format!("the {kind} {name} must have English's conditions {conditions:?} or none, and has {our_conditions:?}")
    })
}

/// What English does not have is passed over, so that a folder outlasts the messages that a release drops.
fn compare(own: &Contents, english: &Contents) -> Comparison {
    let mut found = Comparison::default();
    let (ids, ours, theirs) =
        (BTreeSet::from_iter(own.messages().ids()), own.messages_over(english), english.messages());
    for id in theirs.ids() {
        let (given, wanted) = (BTreeSet::from_iter(ours.arguments(id)), BTreeSet::from_iter(theirs.arguments(id)));
        if !ids.contains(id) {
            found.lacking.push(id.to_owned());
        } else if given != wanted {
            found.faults.push(format!("`{id}` must use the arguments {wanted:?}, and uses {given:?}"));
        }
    }
    let mails = own.mails.iter().filter_map(|(name, ours)| Some((name, ours, like(&english.mails, name)?)));
    for (name, ours, theirs) in mails {
        let parts = [(&ours.subject, &theirs.subject), (&ours.heading, &theirs.heading), (&ours.body, &theirs.body)];
        found.faults.extend(parts.into_iter().find_map(|(ours, theirs)| unlike("mail", name, ours, theirs)));
    }
    found
        .faults
        .extend(own.texts.iter().filter_map(|(name, ours)| unlike("text", name, ours, like(&english.texts, name)?)));
    let mails = english.mails.keys().filter(|name| !own.mails.contains_key(*name));
    found.lacking.extend(mails.map(|name| format!("the mail {name}")));
    let texts = english.texts.keys().filter(|name| !own.texts.contains_key(*name));
    found.lacking.extend(texts.map(|name| format!("the text {name}")));
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    fn english() -> Contents {
        Contents::shipped(&Language::default())
    }

    #[test]
    fn every_language_that_ships_has_each_message_with_its_arguments_and_no_other() {
        let english = english();
        for language in Language::shipped() {
            let own = Contents::shipped(&language);

            assert_eq!(compare(&own, &english), Comparison::default(), "{language}");
            assert!(own.messages().ids().eq(english.messages().ids()), "{language} has a message that English lacks");
        }
    }

    #[test]
    fn every_mail_and_text_that_ships_has_the_variables_of_its_english() {
        let english = english();
        for (language, own) in Language::shipped().map(|language| (language.clone(), Contents::shipped(&language))) {
            for ((name, ours), theirs) in own.mails.iter().zip(english.mails.values()) {
                let [ours, theirs] = [ours, theirs]
                    .map(|mail| [&mail.subject, &mail.heading, &mail.body].map(|part| BTreeSet::from_iter(tags(part))));
                assert_eq!(ours, theirs, "the mail {name} in {language}");
            }
            for ((name, ours), theirs) in own.texts.iter().zip(english.texts.values()) {
                assert_eq!(
                    BTreeSet::from_iter(tags(ours)),
                    BTreeSet::from_iter(tags(theirs)),
                    "the text {name} in {language}"
                );
            }
        }
    }

    #[test]
    fn a_message_or_an_argument_that_is_lacking_is_found() {
        let mut own = Contents::default();
        own.add("own.ftl", "party-of = Gruppe\nyes = Ja").expect("Fluent");

        let Comparison { lacking, faults } = compare(&own, &english());

        assert_eq!(faults, [r#"`party-of` must use the arguments {"size"}, and uses {}"#]);
        assert!(lacking.contains(&"no".into()) && lacking.contains(&"the mail offer".into()));
        assert!(!lacking.contains(&"yes".into()));
    }
}
