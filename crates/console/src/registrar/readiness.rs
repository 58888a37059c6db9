//! What is not ready for the opening, on one page.

use seatline_core::{PoolId, Unready};
use seatline_http::problem::Result;
use seatline_words::english::counted;

use super::survey::answer;
use crate::StaffRequest;
use crate::pools::page_of;
use crate::ui::{Answers, Cell, Panel, Screen, Table, Tone};

const SECTIONS_SHOWN: usize = 25;

fn checks(request: &StaffRequest, unready: &Unready) -> Table {
    let (list, settings) = (&request.list, request.list.settings());
    let some = |count: usize, noun, rest| (count > 0).then(|| format!("{} {rest}", counted(count, noun)));
    let when = |is_wrong: bool, text: &str| is_wrong.then(|| text.to_owned());
    let checks = [
        ("Catalog", when(list.pool_count() == 0, "There are no sections."), "/files"),
        ("Roster", when(list.roster().len() == 0, "There are no students."), "/files"),
        ("Requirements", some(unready.unsettled_texts, "text", "that nothing enforces."), "/registrar/unsettled"),
        (
            "Grades",
            when(
                unready.lacks_grades,
                "Some requirements ask for a grade, but the roster has none, so any pass will do.",
            ),
            "/files",
        ),
        (
            "Prerequisites",
            some(unready.without_way_in.len(), "section", "whose prerequisites go round in a circle."),
            "/pools",
        ),
        ("Meetings", some(unready.without_meetings.len(), "section", "with no meeting, and so no clash."), "/pools"),
        ("Labs and links", some(unready.without_companions.len(), "section", "that nobody can take."), "/pools"),
        (
            "Instructors",
            some(unready.without_instructors.len(), "section", "by permission, with no instructor's address."),
            "/pools",
        ),
        (
            "Windows",
            some(unready.students_without_window, "student", "with no time to begin of their own."),
            "/students?window=none",
        ),
        (
            "End of classes",
            when(settings.classes_until.is_none(), "It is not set, so weekly meetings will clash with final exams."),
            "/settings",
        ),
        (
            "Mail",
            when(
                !request.site.delivers_mail,
                "The server has no mail server, so nobody is sent a sign-in link or told of a seat.",
            ),
            "/outbox",
        ),
    ];
    let row = |(name, fault, page): (&str, Option<String>, &str)| match fault {
        Some(fault) => {
            [Cell::text(name), Cell::badge("Not ready", Tone::Warning), Cell::text(fault).to(request.at(page))]
        }
        None => [Cell::text(name), Cell::badge("Ready", Tone::Good), Cell::default()],
    };
    Table::new(["Check", "State", "What is lacking"], "").rows(checks.map(row))
}

fn sections(request: &StaffRequest, heading: &str, about: &str, pools: &[PoolId]) -> Option<Panel> {
    let row = |pool: &PoolId| {
        let spec = &request.list.pool(*pool).spec;
        [Cell::text(spec.label()).to(page_of(request, *pool)), Cell::maybe(spec.title.as_ref())]
    };
    let table = Table::new(["Section", "Title"], "").rows(pools.iter().take(SECTIONS_SHOWN).map(row)).in_series();
    let rest =
        if pools.len() > SECTIONS_SHOWN { format!(" These are the first {SECTIONS_SHOWN}.") } else { String::new() };
    (!pools.is_empty()).then(|| Panel::new(heading).say(format!("{about}{rest}")).table(table))
}

pub(super) async fn show_readiness(request: StaffRequest, answers: Answers) -> Result<Screen> {
    answer(request, answers, |request, _, _| {
        let unready = request.list.unready();
        let lists = [
            (
                "Sections that nobody can take",
                "Each needs a section that the catalog lacks.",
                &unready.without_companions,
            ),
            (
                "Sections whose prerequisites go round in a circle",
                "They lead to courses that each have to be taken before the other. Those may be co-requisites.",
                &unready.without_way_in,
            ),
            (
                "Sections with no instructor's address",
                "Petitions for permission come to you.",
                &unready.without_instructors,
            ),
            ("Sections with no meeting", "That is right for a thesis or a course online.", &unready.without_meetings),
        ];
        (request.screen("Ready to open?").within("Registrar", request.at("/registrar")))
            .about("None of this keeps registration from opening.")
            .panel(Panel::bare().table(checks(request, &unready)))
            .panels(lists.into_iter().filter_map(|(heading, about, pools)| sections(request, heading, about, pools)))
    })
    .await
}
