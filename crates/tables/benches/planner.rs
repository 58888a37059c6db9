//! Times the best 20 plans for six seeded courses of `ucsd/FA24.tsv`, in the directory that `SEATLINE_CATALOGS` names.
//!
//! `cargo bench -p seatline-tables --bench planner` fails if a target is missed.

mod shared;

use std::collections::BTreeMap;
use std::error::Error;
use std::time::{Duration, Instant};

use seatline_core::plan::{MOST_COURSES, Wishes};
use seatline_core::{List, PersonId, PoolSpec, Time};

use self::shared::{Dice, catalog, repeated, term};

const MEDIAN: Duration = Duration::from_millis(5);
const P99: Duration = Duration::from_millis(50);
const STUDENTS: usize = 1_000;

fn main() -> Result<(), Box<dyn Error>> {
    let sections = catalog("ucsd/FA24.tsv")?;
    let (list, courses) = (term(&sections), largest_first(&sections));
    let meeting = Vec::from_iter(sections.iter().filter(|spec| !spec.meetings.is_empty()).map(PoolSpec::course_name));
    println!("{:<36}{:>10}{:>10}{:>10}{:>12}{:>11}", "", "median", "p99", "worst", "with plans", "cut short");
    let measured = [
        measure("six courses", &list, &courses, 6),
        measure("six, weighted by their sections", &list, &meeting, 6),
        measure("six of the 40 largest", &list, &courses[..40], 6),
    ];
    measure("ten of the 20 largest", &list, &courses[..20], MOST_COURSES);
    let tenfold = repeated(&sections);
    measure("six, among 90,000 sections", &term(&tenfold), &largest_first(&tenfold), 6);
    match measured.into_iter().find(|(median, p99)| *median > MEDIAN || *p99 > P99) {
        Some(missed) => Err(format!("{missed:.1?} misses the targets of {MEDIAN:?} and {P99:?}").into()),
        None => Ok(()),
    }
}

/// The courses that meet, by how many of their sections do.
fn largest_first(sections: &[PoolSpec]) -> Vec<&str> {
    let mut sizes = BTreeMap::<_, usize>::new();
    sections
        .iter()
        .filter(|spec| !spec.meetings.is_empty())
        .for_each(|spec| *sizes.entry(spec.course_name()).or_default() += 1);
    let mut courses = Vec::from_iter(sizes.keys().copied());
    courses.sort_by_key(|course| std::cmp::Reverse(sizes[course]));
    courses
}

/// Prints a row, and returns its median and its 99th percentile.
fn measure(name: &str, list: &List, courses: &[&str], count: usize) -> (Duration, Duration) {
    let (mut dice, mut times, mut planned, mut cut_short) = (Dice(1), Vec::new(), 0, 0);
    for _ in 0..STUDENTS {
        let mut wishes = Wishes { late_starts: dice.below(2) == 0, few_days: dice.below(2) == 0, ..Wishes::default() };
        while wishes.courses.len() < count {
            let course = courses[dice.below(courses.len())].to_owned();
            wishes.courses.extend((!wishes.courses.contains(&course)).then_some(course));
        }
        let start = Instant::now();
        let plans = list.plan(PersonId::FIRST, &wishes, Time::from_millis(0));
        times.push(start.elapsed());
        planned += usize::from(!plans.best.is_empty());
        cut_short += usize::from(!plans.is_exhaustive);
    }
    times.sort_unstable();
    let [median, p99, worst] = [STUDENTS / 2, STUDENTS * 99 / 100, STUDENTS - 1].map(|rank| times[rank]);
    println!("{name:<36}{median:>10.2?}{p99:>10.2?}{worst:>10.2?}{planned:>12}{cut_short:>11}");
    (median, p99)
}
