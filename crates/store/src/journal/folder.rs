//! The journal outside the database: files of lines in a folder of their own, on a disk or in S3.
//!
//! A file is named by its site and the hash of what it holds, and never changes. So any number of processes may add
//! to a folder at once, and files can be merged by writing the whole before deleting the parts.

use std::collections::{BTreeMap, HashSet};
use std::fmt;

use seatline_core::Time;
use serde::{Deserialize, Serialize};

use super::{Barred, Fact, Line, Mark, barred};
use crate::backup::{self, Error, Place, Result};

const NAME: &str = "seatline.journal";
const SUFFIX: &str = ".jsonl";
const BARRED: &str = "barred";
const NOTE_SUFFIX: &str = ".restored";
const MOST_FILES: usize = 64;

#[derive(Clone, Debug)]
pub struct Folder(backup::Folder);

/// That a site was restored, and where it keeps its own journal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct RestoreNote {
    pub at: Time,
    pub data_folder: String,
}

/// What was found in a folder.
#[derive(Default)]
pub struct Contents {
    /// Oldest first, each once.
    pub lines: Vec<Line>,
    /// Why each file that could not be read was left out.
    pub faults: Vec<Error>,
    /// The same lines by the site that wrote them, if everyone's were read.
    by_site: BTreeMap<String, Vec<Line>>,
    /// Those that were read.
    files: Vec<Place>,
}

impl Contents {
    pub fn add(&mut self, other: Self) {
        self.lines.extend(other.lines);
        self.faults.extend(other.faults);
        for (site, lines) in other.by_site {
            self.by_site.entry(site).or_default().extend(lines);
        }
        self.put_in_order();
    }

    /// The time of the newest line from the sites that wrote a `telling` one. Other sites may share a folder.
    pub fn newest_beside(&self, telling: impl Fn(&Line) -> bool) -> Option<Time> {
        self.by_site.values().filter(|lines| lines.iter().any(&telling)).flatten().map(|line| line.at).max()
    }

    fn put_in_order(&mut self) {
        let mut seen = HashSet::new();
        self.lines.retain(|line| seen.insert(line.text()));
        self.lines.sort_by_key(|line| line.at);
    }
}

impl fmt::Display for Folder {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.0.fmt(formatter)
    }
}

fn ending(content: &[u8]) -> String {
    format!("-{}{SUFFIX}", Mark::of(&[content]).0)
}

impl Folder {
    /// The journal in a data folder or a folder of backups. Its own folder may be named instead.
    pub fn within(parent: &Place) -> Self {
        let is_named = parent.to_string().trim_end_matches('/').ends_with(NAME);
        Self(backup::Folder(if is_named { parent.clone() } else { backup::Folder(parent.clone()).holding(NAME) }))
    }

    /// False for a folder on a disk that this machine does not have, or that has been removed.
    pub fn may_exist(&self) -> bool {
        if let Place::File(path) = &self.0.0 { path.is_dir() } else { true }
    }

    pub fn add(&self, site: &str, lines: &[Line]) -> Result<()> {
        if lines.is_empty() { Ok(()) } else { self.write(site, lines).map(drop) }
    }

    fn write(&self, site: &str, lines: &[Line]) -> Result<Place> {
        let content: String = lines.iter().map(|line| line.text() + "\n").collect();
        let file = self.0.holding(&format!("{site}{}", ending(content.as_bytes())));
        file.write_small(content.into_bytes())?;
        Ok(file)
    }

    /// One site's lines, or with `None` everyone's.
    pub fn read(&self, site: Option<&str>) -> Result<Contents> {
        let (mut contents, mut tried) = (Contents::default(), HashSet::new());
        // A file that is gone by its turn has been merged into one that the next listing has.
        let mut must_list = self.may_exist();
        while std::mem::take(&mut must_list) {
            for name in self.0.names()? {
                if !name.ends_with(SUFFIX) || !name.starts_with(site.unwrap_or_default()) || !tried.insert(name.clone())
                {
                    continue;
                }
                let file = self.0.holding(&name);
                match file.read_small().and_then(|content| content.map(|bytes| parse(&file, &bytes)).transpose()) {
                    Ok(Some(lines)) => {
                        if let Some((writer, _)) = name.split_once('-').filter(|_| site.is_none()) {
                            contents.by_site.entry(writer.into()).or_default().extend(lines.iter().cloned());
                        }
                        contents.lines.extend(lines);
                        contents.files.push(file);
                    }
                    Ok(None) => must_list = true,
                    Err(fault) => contents.faults.push(fault),
                }
            }
        }
        contents.put_in_order();
        Ok(contents)
    }

    /// One site's lines, and its keys that imports leave out.
    pub fn read_with_barred(&self, site: &str) -> Result<Contents> {
        let mut contents = self.read(Some(site))?;
        contents.add(self.read(Some(&format!("{BARRED}-{site}")))?);
        Ok(contents)
    }

    pub fn leave_note(&self, note: &RestoreNote) -> Result<()> {
        let content = serde_json::to_vec(note).map_err(|error| Error::Place(error.to_string()))?;
        self.0.holding(&format!("{}{NOTE_SUFFIX}", Mark::of(&[&content]).0)).write_small(content)
    }

    /// Each note, or why it could not be read.
    pub fn notes(&self) -> Result<Vec<Result<RestoreNote>>> {
        let names = if self.may_exist() { self.0.names()? } else { Vec::new() };
        let read = |file: Place| {
            let content = file.read_small()?.unwrap_or_default();
            serde_json::from_slice(&content).map_err(|_| Error::Place(format!("{file} is damaged")))
        };
        Ok(names.iter().filter(|name| name.ends_with(NOTE_SUFFIX)).map(|name| read(self.0.holding(name))).collect())
    }

    /// Merges the site's files that were read, if they are many or mostly of lines that have expired.
    pub fn tidy(&self, site: &str, contents: &Contents, now: Time) -> Result<()> {
        let live: Vec<_> = contents.lines.iter().filter(|line| !line.has_expired(now)).cloned().collect();
        if contents.files.len() <= MOST_FILES && live.len() * 2 >= contents.lines.len() {
            return Ok(());
        }
        self.replace(site, &live, &contents.files)
    }

    /// Adds to the site's file of keys that imports leave out. Gives lines of those that only the folder had.
    pub fn merge_barred(&self, site: &str, barred: Barred) -> Result<Vec<Line>> {
        let name = format!("{BARRED}-{site}");
        let contents = self.read(Some(&name))?;
        let lost: Vec<_> = contents.lines.iter().filter(|line| barred.lacks(line)).cloned().collect();
        let mut all = barred.keys;
        for line in &lost {
            if let Fact::BarredFromImports { list, keys } = &line.fact {
                all.entry(list.clone()).or_default().extend(keys);
            }
        }
        all.retain(|_, keys| !keys.is_empty());
        let lines: Vec<_> = all.into_iter().map(|(list, keys)| barred::line(list, keys)).collect();
        if lines != contents.lines {
            self.replace(&name, &lines, &contents.files)?;
        }
        Ok(lost)
    }

    fn replace(&self, site: &str, lines: &[Line], files: &[Place]) -> Result<()> {
        let merged = self.write(site, lines)?;
        for file in files.iter().filter(|file| **file != merged) {
            // Another node may be merging too.
            let _ = file.delete();
        }
        Ok(())
    }
}

fn parse(file: &Place, content: &[u8]) -> Result<Vec<Line>> {
    if !file.to_string().ends_with(&ending(content)) {
        return Err(Error::Place(format!("{file} is damaged")));
    }
    let lines = serde_json::Deserializer::from_slice(content).into_iter().collect::<Result<_, _>>();
    lines.map_err(|_| Error::Place(format!("{file} is from a newer release of Seatline")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn merging_keeps_every_line_that_matters_and_leaves_other_sites_alone() {
        let parent = tempfile::tempdir().unwrap();
        let folder = Folder::within(&Place::File(parent.path().into()));
        let line = |id| Line { at: Time::from_millis(id), fact: Fact::BackupBegun { id } };
        let ended = Line { at: Time::EARLIEST, fact: Fact::SignInEnded { credential: Mark::of_credential(b"x") } };
        let lines: Vec<_> = (1..=70).map(line).collect();
        lines.windows(2).for_each(|pair| folder.add("ours", pair).unwrap());
        folder.add("ours", &[ended]).unwrap();
        folder.add("theirs", &[line(99)]).unwrap();

        folder.tidy("ours", &folder.read(Some("ours")).unwrap(), Time::from_millis(i64::MAX)).unwrap();

        let ours = folder.read(Some("ours")).unwrap();
        assert_eq!((ours.files.len(), ours.lines), (1, lines));
        assert_eq!(folder.read(Some("theirs")).unwrap().lines, [line(99)]);
    }
}
