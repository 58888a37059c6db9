//! A made-up university, with every kind of rule in use.

use fastrand::Rng;
use serde_json::{Value, json};

pub(super) const YEARS: [&str; 4] = ["first-years", "sophomores", "juniors", "seniors"];
const SUBJECTS: &str = "ANTH ARCH ART BIO BUS CHEM CIVE CLAS COMM CS DANC ECON EDU EE ENGL ENVS FILM FREN GEOG GEOL GER HIST \
                        ITAL JOUR LAW LING MATH MECH MUS NEUR NURS PHIL PHYS POLS PSYC RELG SOC SPAN STAT THEA";
const MANNERS: &str = "Foundations Principles Topics Methods Problems Seminar Studies Advances Readings Workshop";
const KINDS: &str = "Modern Applied Comparative Computational Ancient Global Experimental Urban Molecular Political Linear \
                     Digital Medieval Organic Quantitative Social Environmental Critical Numerical Cognitive";
const FIELDS: &str = "Algebra Ecology Poetry Markets Mechanics Ethics Genetics Networks Design Rhetoric Optics Policy \
                      Statistics Cinema Anatomy Logic Finance Harmony Materials Memory Empires Algorithms Drama Climate";
const NAMES: &str = "Abara Bianchi Castillo Dubois Eriksen Fujita Gupta Haddad Ivanova Jansen Kowalski Lindqvist Mbeki \
                     Nakamura Okafor Petrov Quintero Rahman Santos Tanaka Umar Varga Wojcik Xiang Yilmaz Zhou";
const SECTIONS_OF_A_COURSE: usize = 3;

fn pick(words: &'static str, dice: &mut Rng) -> &'static str {
    let words: Vec<_> = words.split_whitespace().collect();
    words[dice.usize(..words.len())]
}

/// Each has 48 seats. At three sections for every ten students, twelve courses each fill five sixths of them.
pub(super) fn section(index: usize) -> Value {
    let (course, number) = (index / SECTIONS_OF_A_COURSE, index % SECTIONS_OF_A_COURSE + 1);
    let subjects = SUBJECTS.split_whitespace();
    let subject = subjects.clone().nth(course % subjects.clone().count()).unwrap_or_default();
    let (of_course, own) = (&mut Rng::with_seed(course as u64), &mut Rng::with_seed(!(index as u64)));
    let title = format!("{} in {} {}", pick(MANNERS, of_course), pick(KINDS, of_course), pick(FIELDS, of_course));
    let (days, hour) = ([["mon", "wed"], ["tue", "thu"], ["fri", "sat"]][own.usize(..3)], own.u8(8..21));
    let needs = [pick(SUBJECTS, of_course), pick(SUBJECTS, of_course)];
    json!({
        "code": (10_000 + index).to_string(),
        "course": format!("{subject} {}", 101 + course / subjects.count()),
        "section": format!("{number:02}"),
        "title": title,
        "instructor": format!("{}. {}", own.uppercase(), pick(NAMES, own)),
        "capacity": 48,
        "credits": of_course.u8(3..=4),
        "meetings": [{"days": days, "start": format!("{hour:02}:00"), "end": format!("{hour:02}:50")}],
        "prerequisites": (of_course.u8(..3) == 0).then(|| format!("{subject} 100 or {} 100 or {} 100", needs[0], needs[1])),
        "restricted_to": if of_course.u8(..20) == 0 { &YEARS[1..] } else { &[] },
        "reserved": if own.u8(..10) == 0 { json!([{"group": "seniors", "seats": 5}]) } else { json!([]) },
    })
}

/// The introductory courses, which the others build on.
pub(super) fn introductions() -> Vec<String> {
    SUBJECTS.split_whitespace().map(|subject| format!("{subject} 100")).collect()
}
