//! Finding sections by what people type.

use seatline_core::{Day, Meeting, Pool, PoolId, PoolSpec, Preset, Search, Seats, TimeOfDay};
use serde_json::{Value, json};

use crate::harness::{List, head};

fn weekly(days: &[&str], start: &str, end: &str) -> Value {
    json!({ "days": days, "start": start, "end": end })
}

/// Created out of order, so that the order of results is the search's own work.
fn catalog() -> List {
    let mwf = weekly(&["mon", "wed", "fri"], "10:00", "10:50");
    let tth = weekly(&["tue", "thu"], "14:00", "15:20");
    let wed = weekly(&["wed"], "10:30", "12:00");
    let exam =
        json!({ "days": ["sat"], "start": "19:00", "end": "22:00", "from": "2027-05-08", "until": "2027-05-08" });
    let sections = [
        ("psy", 1, "PSY 1", "Lecture", "01", "Psychology", "Zoë Groß", json!([tth])),
        ("c", 1, "CS 1010", "Lecture", "01", "Open Source", "Ada Mathers", json!([])),
        ("b10", 0, "CS 101", "Lecture", "10", "Programming", "Pat O'Brien", json!([tth])),
        ("b2", 1, "CS 101", "Lecture", "2", "Programming", "Pat O'Brien", json!([mwf, exam])),
        ("b", 0, "CS 101", "Lab", "30", "Programming", "José Núñez", json!([wed])),
        ("a", 1, "CS 9", "Lecture", "01", "Discrete Math", "Lee Simon", json!([tth])),
        ("101", 0, "MUS 4", "Seminar", "01", "Harmony", "Lee Simon", json!([exam])),
        ("m21", 1, "MATH 21", "Lecture", "20", "Calculus II", "Kim Bath", json!([tth])),
        ("m20", 1, "MATH 20A", "Lecture", "01", "Calculus I", "Kim Bath", json!([mwf])),
        ("eco", 0, "ECON 7", "Lecture", "01", "Monetary Policy and Aftermath", "Sam Ologun", json!([tth])),
    ];
    sections.into_iter().fold(List::term(), |term, (code, seats, course, component, section, title, who, meetings)| {
        let fields = json!({
            "course": course, "component": component, "section": section,
            "title": title, "instructor": who, "meetings": meetings,
        });
        term.pool_with(code, seats, fields)
    })
}

fn typing(text: &str) -> Search<'_> {
    Search { text, ..Search::default() }
}

fn at(time: &str) -> Option<TimeOfDay> {
    Some(time.parse().expect("a time"))
}

fn found(term: &List, search: Search<'_>) -> String {
    term.state.search(&search).map(|pool| pool.spec.code.as_str()).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    let term = catalog();
    for (text, codes) in cases {
        assert_eq!(found(&term, typing(text)), *codes, "{text:?}");
    }
}

#[test]
fn no_words_find_everything_in_natural_order() {
    let everything = "a b b2 b10 c eco m20 m21 101 psy";
    check(&[("", everything), (" - ? ", everything)]);
    assert_eq!(found(&List::term(), typing("calculus")), "");
}

#[test]
fn every_word_must_match_whatever_its_order_case_accents_and_punctuation() {
    check(&[
        ("cs101", "b b2 b10 c"),
        ("CS-101", "b b2 b10 c"),
        ("101 cs", "b b2 b10 c"),
        ("cs1", "b b2 b10 c"),
        ("lab cs 101", "b"),
        ("programming 30", "b"),
        ("obrien", "b2 b10"),
        ("O’Brien, Pat", "b2 b10"),
        ("nunez JOSE", "b"),
        ("Nu\u{301}n\u{303}ez", "b"),
        ("zoe gross", "psy"),
        ("cálculus", "m20 m21"),
        ("calculus programming", ""),
    ]);
}

#[test]
fn the_best_matches_come_first() {
    check(&[
        // Course, title, instructor, substring.
        ("math", "m20 m21 a c eco"),
        ("101", "101 b b2 b10 c"),
        ("olog", "eco psy"),
        ("ology", "psy"),
    ]);
    let course = |course| json!({ "course": course });
    let term = List::term().pool_with("a", 1, course("A 1 B 2")).pool_with("b", 1, course("B 2"));
    assert_eq!(found(&term, typing("b 2")), "b a");
    let term = List::term().pool_with("500", 1, course("CS 1")).pool_with("600", 1, course("CS 50"));
    assert_eq!(found(&term, typing("cs 5")), "600 500");
}

#[test]
fn small_typos_are_forgiven_in_a_word_that_matches_nothing() {
    check(&[
        ("calclus", "m20 m21"),
        ("calcl", "m20 m21"),
        ("pyschology", "psy"),
        ("pyscholigy", "psy"),
        ("pyschilogi", ""),
        ("kalclus", ""),
        ("monetery polcy aftremath olgun", "eco"),
        ("monetery polcy aftremath olgun ekon", ""),
        ("matj 20", "m20 m21"),
        ("matj20", "m20"),
        ("math22", ""),
        ("math02", ""),
        ("1011", ""),
        ("kin", ""),
        ("bath", "m20 m21"),
    ]);
}

#[test]
fn days_times_and_open_can_be_typed_and_hide_no_text() {
    check(&[
        // "Monetary", Monday's classes, then "Simon".
        ("mon", "eco b2 m20 a 101"),
        ("cs tuesday", "a b10"),
        ("cs wedn", "b b2"),
        ("mwf", "b2 m20"),
        ("tth calculus", "m21"),
        ("saturday", "101"),
        ("10am", "b b2 m20"),
        ("10:30", "b"),
        ("cs 14:00", "a b10"),
        ("cs 2:00", "a b10"),
        ("cs 2pm", "a b10"),
        ("cs 02:00", ""),
        ("1400", ""),
        ("25:00", ""),
        ("open", "c a b2 m20 m21 psy"),
        ("cs101 open", "c b2"),
    ]);
}

#[test]
fn filters_look_at_weekly_meetings_unless_there_are_none() {
    let (term, any) = (catalog(), Search::default());
    for (search, codes) in [
        (Search { days: &[Day::Monday, Day::Wednesday, Day::Friday], ..any }, "b b2 m20"),
        (Search { days: &[Day::Monday, Day::Wednesday], ..any }, "b"),
        (Search { days: &[Day::Saturday], ..any }, "101"),
        (Search { until: at("10:50"), ..any }, "b2 m20"),
        (Search { from: at("10:30"), until: at("15:19"), ..any }, "b"),
        (Search { from: at("14:00"), text: "cs", ..any }, "a b10"),
        (Search { open: true, text: "programming", ..any }, "b2"),
    ] {
        assert_eq!(found(&term, search), codes, "{search:?}");
    }
}

#[test]
fn a_search_sees_seats_taken_and_sections_changed() {
    let mut term = catalog();
    let open = Search { open: true, ..typing("calculus") };
    assert_eq!(found(&term, open), "m20 m21");

    term.ask_for("ana", &["m20"]).is_joined();
    assert_eq!(found(&term, open), "m21");

    let before = term.clone();
    term.change_pool("psy", json!({ "title": "Lambda Calculus" })).is_ok();
    assert_eq!(found(&term, open), "m21 psy");
    assert_eq!(found(&before, open), "m21");

    let term = term.pool_with("new", 1, json!({ "title": "Calculus III" }));
    assert_eq!(found(&term, open), "m21 new psy");
}

#[test]
fn text_past_the_limit_is_ignored() {
    check(&[(&format!("{:’<199}z", "harmony "), ""), (&format!("{:’<200}z", "harmony "), "101")]);
}

struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % bound
    }

    /// From so few characters that words keep resembling one another, and none spells a day or a time.
    fn word(&mut self, longest: usize) -> String {
        (0..=self.below(longest)).map(|_| char::from(b"abcdabcdabcd12"[self.below(14)])).collect()
    }

    /// Often part of a title, with a few characters changed.
    fn typed(&mut self, specs: &[PoolSpec]) -> String {
        let title = specs[self.below(specs.len())].title.as_deref().unwrap_or_default();
        let mut word = title.split(' ').next().unwrap_or_default().to_owned();
        for _ in 0..self.below(3) {
            let place = self.below(word.len());
            word.replace_range(place..=place, &self.word(2));
        }
        if self.below(3) == 0 { self.word(5) } else { word }
    }

    fn hour(&mut self) -> Option<TimeOfDay> {
        TimeOfDay::new(8 + self.below(6) as u8, 0).filter(|_| self.below(4) == 0)
    }

    fn meeting(&mut self) -> Meeting {
        let (hour, date) = (8 + self.below(5) as u8, "2027-05-08".parse().ok().filter(|_| self.below(3) == 0));
        let [start, end] = [hour, hour + 1].map(|hour| TimeOfDay::new(hour, 0).expect("an hour"));
        Meeting { days: vec![Day::ALL[self.below(4)]], start, end, from: date, until: date, location: None }
    }

    fn spec(&mut self, number: usize) -> PoolSpec {
        PoolSpec {
            course: Some(format!("{} {}", self.word(3), self.below(30))),
            title: Some(format!("{} {}", self.word(11), self.word(6))),
            instructor: Some(self.word(6)),
            meetings: (0..self.below(3)).map(|_| self.meeting()).collect(),
            ..PoolSpec::new(number.to_string(), Some(Seats(self.below(3) as u32)))
        }
    }
}

fn fields(spec: &PoolSpec) -> impl Iterator<Item = &String> {
    [&spec.course, &spec.title, &spec.instructor].into_iter().flatten().chain([&spec.code])
}

/// The textbook table of edit distances, from a word to the nearest prefix of a term, with digits priced out.
fn edits(word: &[u8], term: &[u8]) -> usize {
    let cost = |touched: &[u8]| if touched.iter().any(u8::is_ascii_digit) { 9 } else { 1 };
    let mut table = vec![vec![0; term.len() + 1]; word.len() + 1];
    for (w, t) in (0..=word.len()).flat_map(|w| (0..=term.len()).map(move |t| (w, t))) {
        let ways = [
            (w > 0).then(|| table[w - 1][t] + cost(&[word[w - 1]])),
            (t > 0).then(|| table[w][t - 1] + cost(&[term[t - 1]])),
            (w > 0 && t > 0).then(|| table[w - 1][t - 1] + cost(&[word[w - 1], term[t - 1]])),
            (w > 0 && t > 0 && word[w - 1] == term[t - 1]).then(|| table[w - 1][t - 1]),
            (w > 1 && t > 1 && [word[w - 1], word[w - 2]] == term[t - 2..t])
                .then(|| table[w - 2][t - 2] + cost(&term[t - 2..t])),
        ];
        table[w][t] = ways.into_iter().flatten().min().unwrap_or(0);
    }
    table[word.len()].iter().copied().min().unwrap_or(0)
}

fn has(spec: &PoolSpec, word: &str) -> bool {
    fields(spec).any(|field| field.replace(' ', "").contains(word))
}

fn nearly_has(spec: &PoolSpec, word: &str) -> bool {
    let allowed = (word.matches(char::is_alphabetic).count() / 4).min(2);
    let course = spec.course.as_deref().unwrap_or_default().replace(' ', "");
    let words = fields(spec).flat_map(|field| field.split(' '));
    let mut terms = words.flat_map(|word| [word, word.trim_start_matches(char::is_alphabetic)]).chain([&*course]);
    terms.any(|term| edits(word.as_bytes(), term.as_bytes()) <= allowed)
}

fn passes(spec: &PoolSpec, search: &Search<'_>) -> bool {
    let (once, weekly): (Vec<_>, Vec<_>) = spec.meetings.iter().partition(|meeting| meeting.from.is_some());
    let meetings = if weekly.is_empty() { once } else { weekly };
    let fits = |meeting: &&Meeting| {
        (search.days.is_empty() || meeting.days.iter().all(|day| search.days.contains(day)))
            && search.from.is_none_or(|from| meeting.start >= from)
            && search.until.is_none_or(|until| meeting.end <= until)
    };
    let is_any_time = search.days.is_empty() && search.from.is_none() && search.until.is_none();
    (is_any_time || (!meetings.is_empty() && meetings.iter().all(fits)))
        && !(search.open && spec.capacity == Some(Seats::NONE))
}

#[test]
fn the_index_finds_what_a_scan_finds() {
    let mut forgiven = 0;
    for (seed, size) in (0..).zip([1, 63, 64, 65, 128, 200]) {
        let mut dice = Dice(seed);
        let specs: Vec<_> = (0..size).map(|number| dice.spec(number)).collect();
        let mut list = seatline_core::List::new(head(Preset::Term));
        for (index, spec) in specs.iter().cloned().enumerate() {
            list.put_pool(Pool { id: PoolId::from_index(index), spec, parent: None, openings: 0 });
        }
        for _ in 0..250 {
            let words: Vec<_> = (0..[0, 1, 1, 1, 2][dice.below(5)]).map(|_| dice.typed(&specs)).collect();
            let days = &Day::ALL[..dice.below(8).saturating_sub(4)];
            let (text, open) = (&words.join(" "), dice.below(4) == 0);
            let search = Search { text, days, from: dice.hour(), until: dice.hour(), open };

            let mut expected: Vec<_> = (0..size).filter(|index| passes(&specs[*index], &search)).collect();
            for word in &words {
                let is_typo = !specs.iter().any(|spec| has(spec, word));
                expected
                    .retain(|index| if is_typo { nearly_has(&specs[*index], word) } else { has(&specs[*index], word) });
                forgiven += usize::from(is_typo && !expected.is_empty());
            }
            let mut found: Vec<_> = list.search(&search).map(|pool| pool.id.index()).collect();
            found.sort_unstable();
            assert_eq!(found, expected, "seed {seed}: {search:?}");
        }
    }
    assert!(forgiven > 100, "only {forgiven} typos were tried");
}
