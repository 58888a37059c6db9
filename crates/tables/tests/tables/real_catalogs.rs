//! Public catalogs that are kept outside the project, in the directory that `SEATLINE_CATALOGS` names.

use std::path::Path;

use seatline_core::Seats;
use seatline_tables::Catalog;

use crate::{assert_noted, read};

fn real(name: &str) -> Catalog {
    let directory = std::env::var_os("SEATLINE_CATALOGS").expect("SEATLINE_CATALOGS must name the catalogs' directory");
    let path = Path::new(&directory).join(name);
    let catalog = read(std::fs::read(&path).unwrap_or_else(|error| panic!("cannot read {}: {error}", path.display())));
    assert!(catalog.sections.iter().all(|section| section.check().is_ok() && section.course.is_some()));
    catalog
}

/// Rows, sections, seats and meetings.
fn totals(catalog: &Catalog) -> (usize, usize, u32, usize) {
    let seats: Seats = catalog.sections.iter().filter_map(|section| section.capacity).sum();
    let meetings = catalog.sections.iter().map(|section| section.meetings.len()).sum();
    (catalog.reading.rows, catalog.sections.len(), seats.0, meetings)
}

/// A section there has its lecture, lab and recitation under one code, so nobody may hold two.
fn assert_each_course_is_one_component(catalog: &Catalog) {
    for (index, one) in catalog.sections.iter().enumerate() {
        for other in catalog.sections[..index].iter().filter(|other| other.course == one.course) {
            assert!(one.is_section_beside(other), "{:?}: {:?} and {:?}", one.course, one.component, other.component);
        }
    }
}

#[test]
#[ignore = "needs the real catalogs: set SEATLINE_CATALOGS"]
fn a_fall_term_with_a_row_for_each_meeting() {
    let catalog = real("rpi/fall-2023.csv");
    assert_eq!(totals(&catalog), (2_503, 2_089, 50_369, 1_717));
    assert!(catalog.reading.columns.contains(&("prerequisites", "raw_precoreqs".into())));
    assert_each_course_is_one_component(&catalog);
    assert!(catalog.sections.iter().all(|section| section.title.is_some() && section.credits.is_some()));
}

#[test]
#[ignore = "needs the real catalogs: set SEATLINE_CATALOGS"]
fn a_summer_term_whose_prerequisites_lost_their_and_and_or() {
    let catalog = real("rpi/summer-2023.csv");
    assert_eq!(totals(&catalog), (352, 324, 9_604, 221));
    assert_each_course_is_one_component(&catalog);
    assert_noted(&catalog, "all or any");
}

#[test]
#[ignore = "needs the real catalogs: set SEATLINE_CATALOGS"]
fn a_term_with_meetings_packed_in_one_cell() {
    let catalog = real("ucsd/FA24.tsv");
    assert_eq!(totals(&catalog), (8_716, 8_688, 34_383_698, 9_976));
    assert_eq!(catalog.fields, ["code", "capacity", "course", "section", "instructor", "meetings"]);
    assert_noted(&catalog, "all nines");
}
