//! Times the first page of seeded searches on the public catalogs in the directory that `SEATLINE_CATALOGS` names.
//!
//! `cargo bench -p seatline-tables --bench search` fails if a real catalog's median is over the target.

mod shared;

use std::collections::BTreeMap;
use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};

use seatline_core::{Day, List, PoolSpec, Search, TimeOfDay, limit};

use self::shared::{Dice, catalog, repeated, term};

const TARGET: Duration = Duration::from_micros(50);
const PAGE: usize = 20;
const SECTIONS_SOUGHT: usize = 1_000;

fn main() -> Result<(), Box<dyn Error>> {
    let mut all = Vec::new();
    let mut slowest = Duration::ZERO;
    for name in ["ucsd/FA24.tsv", "rpi/fall-2023.csv", "rpi/summer-2023.csv"] {
        let sections = catalog(name)?;
        slowest = slowest.max(measure(name, &sections));
        all.extend(sections);
    }
    measure("all three, repeated", &repeated(&all));
    if slowest > TARGET {
        return Err(format!("a median of {slowest:.1?} misses the target of {TARGET:?}").into());
    }
    Ok(())
}

/// Prints a catalog's figures and returns its median.
fn measure(name: &str, sections: &[PoolSpec]) -> Duration {
    let list = term(sections);
    let build = time(&list, &Search::default());
    println!("\n{name}: {} sections, indexed in {build:.1?}", sections.len());
    println!("{:<16}{:>9}{:>12}{:>12}", "", "searches", "median", "p99");

    let mut dice = Dice(1);
    let mut times = BTreeMap::<_, Vec<_>>::new();
    for _ in 0..SECTIONS_SOUGHT {
        let spec = &sections[dice.below(sections.len())];
        for (kind, text) in texts(spec, &mut dice) {
            times.entry(kind).or_default().push(time(&list, &Search { text: &text, ..Search::default() }));
        }
        times.entry("filters").or_default().push(time(&list, &filtered(spec, &mut dice)));
    }
    for (kind, times) in &mut times {
        report(kind, times);
    }
    report("overall", &mut times.into_values().flatten().collect::<Vec<_>>())
}

fn time(list: &List, search: &Search<'_>) -> Duration {
    let start = Instant::now();
    black_box(list.search(black_box(search)).take(PAGE).collect::<Vec<_>>());
    start.elapsed()
}

fn report(kind: &str, times: &mut [Duration]) -> Duration {
    times.sort_unstable();
    let [median, p99] = [50, 99].map(|percent| times[times.len() * percent / 100]);
    println!("{kind:<16}{:>9}{median:>12.1?}{p99:>12.1?}", times.len());
    median
}

/// What people might type to find a section, by kind.
fn texts(spec: &PoolSpec, dice: &mut Dice) -> Vec<(&'static str, String)> {
    let course = spec.course.as_deref().unwrap_or(&spec.code);
    let squeezed = course.to_lowercase().replace([' ', '-'], "");
    let prose = spec.title.as_deref().or(spec.instructor.as_deref()).unwrap_or(course);
    let word = prose.split(' ').max_by_key(|word| word.len()).unwrap_or(prose);
    let when = ["mon", "tuesday", "mwf", "tth", "10am", "14:00", "open"][dice.below(7)];

    let mut texts: Vec<_> = keystrokes(course).map(|typed| ("course as typed", typed)).collect();
    texts.extend(keystrokes(&spec.code).map(|typed| ("code as typed", typed)));
    texts.extend(spec.title.iter().flat_map(|_| keystrokes(word)).map(|typed| ("title as typed", typed)));
    texts.extend(spec.title.clone().map(|title| ("whole title", title)));
    texts.extend(spec.instructor.clone().map(|instructor| ("instructor", instructor)));
    texts.extend([
        ("substring", word.chars().skip(2).collect()),
        ("typo", dice.misspell(word)),
        ("typo", dice.misspell(course)),
        ("day or time", format!("{} {when}", subject(spec))),
        ("miss", (0..4 + dice.below(8)).map(|_| dice.letter()).collect()),
        ("200 characters", flood(word, dice)),
        ("squeezed course", squeezed),
    ]);
    texts
}

fn filtered<'a>(spec: &'a PoolSpec, dice: &mut Dice) -> Search<'a> {
    Search {
        text: ["", subject(spec)][dice.below(2)],
        days: &Day::ALL[dice.below(3)..3 + dice.below(3)],
        from: TimeOfDay::new(8 + dice.below(4) as u8, 0),
        until: TimeOfDay::new(12 + dice.below(8) as u8, 0),
        open: dice.below(2) == 0,
    }
}

fn subject(spec: &PoolSpec) -> &str {
    spec.course.as_deref().and_then(|course| course.split([' ', '-']).next()).unwrap_or_default()
}

fn keystrokes(text: &str) -> impl Iterator<Item = String> {
    text.char_indices().map(|(start, last)| text[..start + last.len_utf8()].to_owned())
}

/// As many typos as fit, all of one word so that each has matches in common with the others.
fn flood(word: &str, dice: &mut Dice) -> String {
    let typos = std::iter::repeat_with(|| dice.misspell(word) + " ");
    typos.flat_map(|typo| typo.chars().collect::<Vec<_>>()).take(limit::LINE).collect()
}

impl Dice {
    fn letter(&mut self) -> char {
        char::from(b'a' + self.below(26) as u8)
    }

    fn misspell(&mut self, text: &str) -> String {
        let wrong = self.below(text.chars().take_while(|c| c.is_alphabetic()).count().max(1));
        text.chars().enumerate().map(|(place, c)| if place == wrong { self.letter() } else { c }).collect()
    }
}
