//! Seeded damage to sound files and values. Nothing may panic, and whatever is accepted must be valid.
//!
//! `FUZZ_CASES=1000000` searches further.

use std::fmt::{Debug, Display};
use std::io::Cursor;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::str::FromStr;

use fastrand::Rng;
use seatline_core::{Email, Period, Phone, Time, TimeOfDay};
use seatline_tables::{Catalog, Enrollments, ImportOptions, Roster, Survey, Waitlist};

use crate::damaged_files::{sound_workbook, with_sheet};
use crate::{empty_list, options};

const CATALOGS: &[&str] = &[
    "CRN,Subject,Catalog Number,Title,Units,Max Enroll,Days,Time,Start Date,End Date,Prerequisites\n\
     501,GEO,110,\"Rocks, Rivers\",1-3,25,MWF,10:00-10:50am,8/23/2027,12/14/2027,(CS 101 or CS 102) and MATH 20\n\
     502,MUS,205,Harmony,4,\"1,200\",Tues./Thurs.,2:00 – 3:15 PM,23 Aug 2027,2027-12-14,none\n",
    "code\tcap\tunits\tmeetings\tcorequisites\nA\t30\t2,5\tLE,TuTh,9:00 - 9:50am,Hall|FI,5 May 2027,8-11am,\tB 1 & (C 2; D 3)\n",
    "Term,Course,Course Section,Status,Meeting Patterns,Cap,Cross-listings,Days2,Time2,Dates2,Format\n\
     GEO 110 - Rivers\n27/FA,GEO 110 - Rivers,GEO 110-A - Rivers,Open,TTH | 10:20 AM - 12:00 PM | 08/30/2027 - 12/17/2027,18,Also ART 110-A,Lun y Mié,9:00-9:50,08/30-10/22,Lecture\n\
     ,,,,F 1pm-2pm (9/13/2027 to 10/22/2027),,,,,,\n",
    "Fall sections\n\ncode;capacity;days;start;end;starts_at\nA;5;Monday to Friday;14h30;0.75;2027-03-14T03:30\n",
];
const ROSTERS: &[&str] =
    &["Student ID,Email,Name,Groups,Completed,Holds\n1,ana@example.org,Ana,senior;band,CS 101; CS 102,\n"];
const ENROLLMENTS: &[&str] =
    &["id,crn,status,Waitlist Position,Status Date\na,1,Enrolled,,01/02/2027 9:00 AM\nb,1,Wait-listed,2,13/02/2027\n"];
const WAITLISTS: &[&str] =
    &["email,phone,status,signup_time,position,referral_code,referred_by,referrals,party_size\n\
     ana@example.org,+1 415 555 0100,waiting,\"March 3rd, 2026 5:04 PM EST\",2,abc123,,1,2\n\
     ben@example.org,,invited,1767225600,1,def456,abc123,0,1\ncy@example.org,,joined,46023.5,,,,,\n"];
/// What parsers tend to trip over: separators, signs, the ends of ranges, and letters whose case changes their length.
const SPLINTERS: &str = "\" , ; \t \n \r | ( ) (((((((((((((((((((((((((((((((((((((((( - – + . : / % @ & < > </c> 0 00 24 31 60 \
                         255 256 65536 4294967296 9223372036854775807 99999999999999999999 1e308 NaN -1 0000 9999 am pm T Z \
                         and or to é İ ß ẞ ﬁ \u{301} \u{a0} \u{200b} \u{feff} ٣ ２ ½ 😀 \0";

fn damage(sound: &[u8], dice: &mut Rng) -> Vec<u8> {
    let (mut bytes, splinters) = (sound.to_vec(), Vec::from_iter(SPLINTERS.split(' ').chain([" "])));
    for _ in 0..dice.usize(1..5) {
        // A file's first line only says how to read the rest, so most of the damage goes further down.
        let at = dice.usize(..=bytes.len()).max(dice.usize(..=bytes.len()));
        let (until, from) = ((at + dice.usize(..4).pow(2)).min(bytes.len()), dice.usize(..sound.len()));
        let patch = match dice.u8(..16) {
            0 => vec![dice.u8(..)],
            1..4 => Vec::new(),
            4..7 => sound[from..sound.len().min(from + dice.usize(..24))].to_vec(),
            _ => splinters[dice.usize(..splinters.len())].into(),
        };
        bytes.splice(at..until, patch);
    }
    bytes
}

fn fuzz(samples: &[impl AsRef<[u8]>], usual_cases: u64, is_accepted: impl Fn(&[u8], &mut Rng) -> bool) {
    assert!(samples.iter().all(|sample| is_accepted(sample.as_ref(), &mut Rng::with_seed(0))), "the samples are sound");
    let cases = std::env::var("FUZZ_CASES").map_or(usual_cases, |cases| cases.parse().unwrap());
    let is_accepted = |seed: &u64| {
        let dice = &mut Rng::with_seed(*seed);
        let input = damage(samples[dice.usize(..samples.len())].as_ref(), dice);
        let outcome = catch_unwind(AssertUnwindSafe(|| is_accepted(&input, dice)));
        outcome.unwrap_or_else(|_| panic!("case {seed}: {:?}", String::from_utf8_lossy(&input)))
    };
    let accepted = (0..cases).filter(is_accepted).count() as u64;
    assert!(0 < accepted && accepted < cases, "{accepted} of {cases} were accepted, which tests only one side");
}

fn any_options(dice: &mut Rng) -> ImportOptions {
    ImportOptions { skip_bad_rows: dice.bool(), ..options(&[]) }
}

fn is_a_catalog(file: &[u8], dice: &mut Rng) -> bool {
    let catalog =
        Catalog::read(Cursor::new(file), &any_options(dice), &mut Survey::default()).map_err(|error| error.to_string());
    catalog.inspect(|catalog| catalog.sections.iter().for_each(|section| section.check().unwrap())).is_ok()
}

#[test]
fn catalogs_with_their_meetings_dates_and_prerequisites() {
    fuzz(CATALOGS, 600, is_a_catalog);
}

#[test]
fn rosters_and_enrollments() {
    fuzz(ROSTERS, 200, |file, dice| {
        Roster::read(Cursor::new(file), &any_options(dice), &mut Survey::default()).is_ok()
    });
    fuzz(ENROLLMENTS, 200, |file, dice| {
        Enrollments::read(Cursor::new(file), &any_options(dice), &mut Survey::default()).is_ok()
    });
}

#[test]
fn waitlists() {
    let list = empty_list();
    fuzz(WAITLISTS, 300, |file, dice| {
        let waitlist = Waitlist::read(Cursor::new(file), &any_options(dice), &list, &mut Survey::default());
        waitlist
            .map(|mut it| (0..it.count()).for_each(|place| it.entry(place).unwrap().arrival.check().unwrap()))
            .is_ok()
    });
}

/// The damage goes inside the archive, whose checksums would otherwise refuse nearly all of it.
#[test]
fn workbooks() {
    let (saved, sheet) = sound_workbook();
    fuzz(&[sheet], 200, |sheet, dice| is_a_catalog(&with_sheet(&saved, sheet), dice));
}

fn reads_back<T: FromStr + Display + PartialEq + Debug>(text: &[u8], _: &mut Rng) -> bool {
    let value = String::from_utf8_lossy(text).parse::<T>().ok();
    value.inspect(|value| assert_eq!(value.to_string().parse().ok().as_ref(), Some(value))).is_some()
}

#[test]
fn values_that_are_accepted_read_back_from_their_own_spelling() {
    fuzz(&["2027-01-11T09:00:00.250-05:00"], 1_000, reads_back::<Time>);
    fuzz(&["48h", "1500ms", "7d"], 1_000, reads_back::<Period>);
    fuzz(&["09:30", "24:00"], 1_000, reads_back::<TimeOfDay>);
    fuzz(&["Ana.B+tag@Example.org", "zoë@bücher.example"], 1_000, reads_back::<Email>);
    fuzz(&["+1 (415) 555-0100", "+44 20 7946 0958"], 300, reads_back::<Phone>);
}
