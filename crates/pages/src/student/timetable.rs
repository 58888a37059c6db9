//! Laying out a week. It is drawn as SVG, whose positions are attributes, since pages may have no inline style.

use seatline_core::plan::Busy;
use seatline_core::{Day, Meeting, PoolSpec, TimeOfDay};
use seatline_words::Words;

const PIXELS_AN_HOUR: u16 = 56;
const TONES: usize = 6;

pub(super) struct Timetable {
    pub days: Vec<&'static str>,
    /// Each hour's label, and how far down it is.
    pub hours: Vec<(String, u16)>,
    pub height: u16,
    pub blocks: Vec<Block>,
}

pub(super) struct Block {
    /// Percentages of the week's width.
    pub left: f32,
    pub width: f32,
    pub top: u16,
    pub height: u16,
    /// A busy time has the one after the courses'.
    pub tone: usize,
    pub name: String,
    pub start: TimeOfDay,
    pub location: Option<String>,
}

impl Timetable {
    /// `None` if nothing meets weekly. A meeting that happens once belongs to no ordinary week.
    pub fn new<'a>(words: Words, sections: impl Iterator<Item = &'a PoolSpec>, busy: &[Busy]) -> Option<Self> {
        let sections: Vec<_> = sections.collect();
        let mut courses: Vec<_> = sections.iter().map(|section| section.course_name()).collect();
        courses.dedup();
        let busy = Vec::from_iter(busy.iter().map(Busy::as_meeting));
        let mut weekly: Vec<_> = (sections.iter())
            .flat_map(|section| section.meetings.iter().map(move |meeting| (Some(section.course_name()), meeting)))
            .chain(busy.iter().map(|meeting| (None, meeting)))
            .filter(|(_, meeting)| meeting.only_date().is_none())
            .collect();
        weekly.sort_by_key(|(_, meeting)| meeting.start);
        let first_hour = weekly.first()?.1.start.minutes() / 60;
        let last_hour = weekly.iter().map(|(_, meeting)| meeting.end.minutes().div_ceil(60)).max()?;
        let down = |minutes: u16| (u32::from(minutes - first_hour * 60) * u32::from(PIXELS_AN_HOUR) / 60) as u16;
        let is_shown = |day: &Day| *day < Day::Saturday || weekly.iter().any(|(_, meeting)| meeting.is_on(*day));
        let days: Vec<_> = Day::ALL.iter().copied().filter(is_shown).collect();

        let column = 100.0 / days.len() as f32;
        let mut blocks = Vec::new();
        for (index, day) in days.iter().enumerate() {
            let today: Vec<_> = weekly.iter().copied().filter(|(_, meeting)| meeting.is_on(*day)).collect();
            let places = lanes(&today.iter().map(|(_, meeting)| *meeting).collect::<Vec<_>>());
            blocks.extend(today.into_iter().zip(places).map(|((course, meeting), (lane, lanes))| Block {
                left: column * (index as f32 + lane as f32 / lanes as f32),
                width: column / lanes as f32,
                top: down(meeting.start.minutes()),
                height: down(meeting.end.minutes()) - down(meeting.start.minutes()),
                tone: courses.iter().position(|own| Some(*own) == course).map_or(TONES, |index| index % TONES),
                name: course.map_or_else(|| words.busy_block(), str::to_owned),
                start: meeting.start,
                location: meeting.location.clone(),
            }));
        }
        Some(Self {
            days: days.iter().map(|day| words.brief_weekday(*day)).collect(),
            hours: (first_hour..last_hour).map(|hour| (words.hour(hour), down(hour * 60))).collect(),
            height: down(last_hour * 60),
            blocks,
        })
    }
}

/// Meetings that overlap, as those of two half terms do, stand side by side. For each of a day's meetings, in order
/// of their starts: its lane, and how many lanes there are beside it.
fn lanes(meetings: &[&Meeting]) -> Vec<(usize, usize)> {
    let mut places: Vec<(usize, usize)> = Vec::new();
    let (mut ends, mut cluster) = (Vec::new(), 0);
    for meeting in meetings {
        if ends.iter().all(|end| *end <= meeting.start) {
            (ends, cluster) = (Vec::new(), places.len());
        }
        let lane = ends.iter().position(|end| *end <= meeting.start).unwrap_or(ends.len());
        ends.resize(ends.len().max(lane + 1), meeting.end);
        ends[lane] = meeting.end;
        places.push((lane, 0));
        places[cluster..].iter_mut().for_each(|(_, lanes)| *lanes = ends.len());
    }
    places
}
