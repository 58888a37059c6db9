//! The letters that stand for a time zone. Many stand for several, so they settle nothing by themselves.

use jiff::tz::Offset;

/// Each with the hours from UTC that it may mean.
#[rustfmt::skip]
const MEANINGS: &[(&str, &[f32])] = &[
    ("ACDT", &[10.5]), ("ACST", &[9.5]), ("ADT", &[-3.0]), ("AEDT", &[11.0]), ("AEST", &[10.0]), ("AKDT", &[-8.0]),
    ("AKST", &[-9.0]), ("ART", &[-3.0]), ("AST", &[-4.0, 3.0]), ("AWST", &[8.0]), ("BRT", &[-3.0]), ("BST", &[1.0, 6.0]),
    ("CAT", &[2.0]), ("CDT", &[-5.0, -4.0]), ("CEST", &[2.0]), ("CET", &[1.0]), ("COT", &[-5.0]), ("CST", &[-6.0, 8.0, -5.0]),
    ("EAT", &[3.0]), ("EDT", &[-4.0]), ("EEST", &[3.0]), ("EET", &[2.0]), ("EST", &[-5.0]), ("GST", &[4.0]), ("HKT", &[8.0]),
    ("HST", &[-10.0]), ("ICT", &[7.0]), ("IDT", &[3.0]), ("IST", &[5.5, 1.0, 2.0]), ("JST", &[9.0]), ("KST", &[9.0]),
    ("MDT", &[-6.0]), ("MESZ", &[2.0]), ("MEZ", &[1.0]), ("MSK", &[3.0]), ("MST", &[-7.0]), ("NDT", &[-2.5]), ("NST", &[-3.5]),
    ("NZDT", &[13.0]), ("NZST", &[12.0]), ("OESZ", &[3.0]), ("OEZ", &[2.0]), ("PDT", &[-7.0]), ("PHT", &[8.0]), ("PKT", &[5.0]),
    ("PST", &[-8.0, 8.0]), ("SAST", &[2.0]), ("SGT", &[8.0]), ("TRT", &[3.0]), ("WAT", &[1.0]), ("WEST", &[1.0]),
    ("WET", &[0.0]), ("WIB", &[7.0]),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Letters(&'static (&'static str, &'static [f32]));

impl Letters {
    pub fn read(word: &str) -> Option<Self> {
        MEANINGS.iter().find(|(letters, _)| letters.eq_ignore_ascii_case(word)).map(Self)
    }

    pub fn as_str(self) -> &'static str {
        self.0.0
    }

    pub fn offsets(self) -> impl Iterator<Item = Offset> {
        self.0.1.iter().filter_map(|hours| Offset::from_seconds((hours * 3_600.0) as i32).ok())
    }
}
