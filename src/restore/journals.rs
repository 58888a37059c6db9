//! Finding the journals that bear on a backup, applying them, and saying what they cannot tell.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use seatline_core::Time;
use seatline_engine::{Engine, system_clock};
use seatline_store::backup::Place;
use seatline_store::journal::{Contents, Fact, Folder, Line, Mark, RestoreNote};

use super::Options;
use crate::config::Config;
use crate::journal::{data_folder, loose_ends};

#[derive(Default)]
pub struct Journals {
    /// From beside the backup, under `--data`, and the folders that were named.
    pub own: Contents,
    /// Those of them that had lines.
    folders: Vec<String>,
    /// The sites that have been restored since the backup was taken.
    restored: Vec<(RestoreNote, Trail)>,
}

/// What became of following a note.
enum Trail {
    Read(Contents),
    Skipped,
    Lost,
}

fn is_same_folder(one: &Path, other: &Path) -> bool {
    let resolved = |path: &Path| Place::File(path.canonicalize().unwrap_or_else(|_| path.into())).normalised();
    resolved(one) == resolved(other)
}

impl Journals {
    pub fn find(config: &Config, source: &Place, options: &Options, taken_at: Time) -> Result<Self> {
        let (mut found, mut notes, mut folders) = (Self::default(), BTreeSet::new(), Vec::new());
        for place in &options.journal {
            let folder = Folder::within(&place.parse()?);
            let contents = folder.read(None).context("--journal cannot be used")?;
            let is_there = !contents.lines.is_empty()
                || !contents.faults.is_empty()
                || folder.notes().is_ok_and(|notes| !notes.is_empty());
            ensure!(is_there, "nothing was restored: there is no journal in {place}; check --journal");
            found.add(&folder, contents);
            folders.push(folder);
        }
        for place in data_folder(config).into_iter().chain([source.parent()]) {
            let folder = Folder::within(&place);
            match folder.read(None) {
                Ok(contents) => {
                    found.add(&folder, contents);
                    folders.push(folder);
                }
                Err(fault) => found.own.faults.push(fault),
            }
        }
        for note in folders.iter().flat_map(|folder| folder.notes().unwrap_or_else(|fault| vec![Err(fault)])) {
            match note {
                // A site that was restored before this backup either took it, or was outlived by the one that did.
                Ok(note) if note.at < taken_at => {}
                Ok(note) => drop(notes.insert(note)),
                Err(fault) => found.own.faults.push(fault),
            }
        }
        for skipped in &options.skip_journal {
            ensure!(
                notes.iter().any(|note| is_same_folder(note.data_folder.as_ref(), skipped)),
                "nothing was restored: no site is known to have been restored into {}; check --skip-journal",
                skipped.display()
            );
        }
        found.restored = notes.into_iter().map(|note| (note.clone(), follow(&note, options))).collect();
        Ok(found)
    }

    fn add(&mut self, folder: &Folder, contents: Contents) {
        if !contents.lines.is_empty() && !self.folders.contains(&folder.to_string()) {
            self.folders.push(folder.to_string());
        }
        self.own.add(contents);
    }

    /// Oldest first.
    pub fn all_lines(&self) -> Vec<Line> {
        let mut lines = self.own.lines.clone();
        for (_, trail) in &self.restored {
            if let Trail::Read(contents) = trail {
                lines.extend(contents.lines.iter().cloned());
            }
        }
        lines.sort_by_key(|line| line.at);
        lines
    }

    /// Gives what to tell the operator.
    pub async fn apply(self, engine: &Engine, taken_at: Time) -> Result<Vec<String>> {
        let Self { own, folders, restored } = self;
        let (known, heads) = engine.read(|tx| Ok((tx.journal().journal_from(0)?, tx.heads(None, usize::MAX)?))).await?;
        let lists: HashSet<_> = heads.iter().map(|head| Mark::of_list(head.salt)).collect();
        // The line that was written as this backup began shows that a journal is this site's. A backup from before
        // the site kept one has no such line, and is known by its lists, or by being changed.
        let began = known.iter().rev().map(|(_, line)| line).find(|line| matches!(line.fact, Fact::BackupBegun { .. }));
        let mut newest = own.newest_beside(|line| match began {
            Some(began) => line == began,
            None => matches!(&line.fact, Fact::SaltSealed(sealed) if lists.contains(&sealed.list)),
        });
        let last = own.lines.last().map(|line| line.at);
        let mut report = unreadable(&own);
        let is_whole = report.is_empty();

        let done = engine.apply_journal(own.lines).await?;
        if let Some(summary) = done.summary() {
            report.push(format!("Applied again from the journal in {}: {summary}.", folders.join(" and ")));
            newest = newest.or(last);
        }
        report.extend(loose_ends(&done));
        report.push(match newest {
            Some(_) if !is_whole => format!("The journal is incomplete, so anything since {taken_at} may be missing."),
            Some(newest) if began.is_some() => format!("The journal's newest line is from {newest}."),
            Some(newest) => format!(
                "The journal's newest line is from {newest}. It began when the site was upgraded, and so has nothing \
                 from between this backup and the upgrade."
            ),
            None => "No journal of this backup was found.".into(),
        });
        for (note, trail) in restored {
            report.extend(apply_restored(engine, &note, trail).await?);
        }
        report.push(format!(
            "This restore cannot know what was erased or revoked after {}, or on a restored site whose journal it has \
             not read. Any such people, keys, staff, passwords and sign-ins are back. Erase and revoke them again, or \
             restore afresh with --journal and the data folder of the site that ran last.",
            newest.filter(|_| is_whole).unwrap_or(taken_at)
        ));
        Ok(report)
    }
}

fn unreadable(contents: &Contents) -> Vec<String> {
    contents.faults.iter().map(|fault| format!("Part of the journal could not be read: {fault}.")).collect()
}

/// A restored site's own folder has the note too, so one that has since been emptied is not taken for it.
fn follow(note: &RestoreNote, options: &Options) -> Trail {
    let path = PathBuf::from(&note.data_folder);
    if options.skip_journal.iter().any(|skipped| is_same_folder(skipped, &path)) {
        return Trail::Skipped;
    }
    let named = options.journal.iter().filter_map(|place| place.parse().ok());
    let has_note = |folder: &Folder| folder.notes().is_ok_and(|notes| notes.iter().flatten().any(|own| own == note));
    let folder = named.chain([Place::File(path)]).map(|place| Folder::within(&place)).find(has_note);
    folder.and_then(|folder| folder.read(None).ok()).map_or(Trail::Lost, Trail::Read)
}

async fn apply_restored(engine: &Engine, note: &RestoreNote, trail: Trail) -> Result<Vec<String>> {
    let RestoreNote { at, data_folder } = note;
    let site = format!("A site was restored into {data_folder} at {at}");
    let mut contents = match trail {
        Trail::Read(contents) if contents.lines.is_empty() && contents.faults.is_empty() => {
            return Ok(vec![format!(
                "{site}, and has written no journal there. If it was served from another folder, name that with \
                 --journal."
            )]);
        }
        Trail::Read(contents) => contents,
        Trail::Skipped => return Ok(vec![format!("{site}. Its journal was left out, by --skip-journal.")]),
        Trail::Lost => {
            return Ok(vec![format!(
                "{site}, and its journal is NOT there to be read. Unless that was a trial, what was erased or revoked \
                 there is back: name a copy of that folder, or the folder of its backups, with --journal."
            )]);
        }
    };
    let mut report = unreadable(&contents);
    let count = contents.lines.len();
    contents.lines.retain(|line| line.at < *at || !matches!(line.fact, Fact::SecretReplaced { .. }));
    let has_new_secret = contents.lines.len() < count;
    let done = engine.apply_journal(contents.lines).await?;
    report.push(match done.summary() {
        Some(summary) => format!(
            "{site}. Applied again from its journal: {summary}. If that site was only a trial, restore afresh with \
             --skip-journal {data_folder}"
        ),
        None => format!("{site}. Its journal had nothing more to apply."),
    });
    report.extend(has_new_secret.then(|| "That site replaced the secret. Do not go back to one that leaked.".into()));
    report.extend(loose_ends(&done));
    Ok(report)
}

/// Tells later restores from this folder where the new site keeps its journal. Gives what to tell the operator.
pub fn leave_note(config: &Config, source: &Place) -> String {
    let data = Place::File(config.data.clone()).normalised();
    let note = RestoreNote { at: system_clock()(), data_folder: data.to_string() };
    let beside = source.parent();
    let left = config.create_data_folder().and_then(|()| {
        Folder::within(&data).leave_note(&note)?;
        Ok(Folder::within(&beside).leave_note(&note)?)
    });
    match left {
        Ok(()) => format!(
            "A note in {} tells later restores to apply this site's journal too. To leave none, restore with --trial.",
            Folder::within(&beside)
        ),
        Err(error) => format!(
            "No note of this site could be left beside the backup ({error:#}). To restore it again without undoing what \
             is erased or revoked here, add --journal {data}"
        ),
    }
}
