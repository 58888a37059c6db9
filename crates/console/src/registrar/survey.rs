//! Questions about the whole term: unmet demand, and seats that break a rule.

use seatline_http::percent::encoded;
use seatline_http::problem::Result;
use seatline_words::ENGLISH;
use seatline_words::english::counted;

use crate::StaffRequest;
use crate::entries::labels;
use crate::ui::{Answers, Cell, Link, Panel, Screen, Table, Tone};

pub(super) const PAGE: usize = 100;

/// Each question walks the whole list, which would hold up other requests on an async thread.
pub(super) async fn answer(
    request: StaffRequest,
    answers: Answers,
    walk: fn(&StaffRequest, &Answers, usize) -> Screen,
) -> Result<Screen> {
    let skip = answers.skip()?;
    Ok(tokio::task::spawn_blocking(move || walk(&request, &answers, skip))
        .await
        .map_err(seatline_engine::Error::from)?)
}

pub(super) fn next(answers: &Answers, skip: usize, count: usize) -> Option<Link> {
    (skip + PAGE < count).then(|| Link::new("Next", answers.skipping(skip + PAGE)))
}

pub(super) async fn show_demand(request: StaffRequest, answers: Answers) -> Result<Screen> {
    answer(request, answers, |request, answers, skip| {
        let (list, demand) = (&request.list, request.list.demand());
        let rows = demand.iter().skip(skip).take(PAGE).map(|course| {
            let query = encoded(course.course);
            let capacity = Cell::seats(course.capacity);
            let counts =
                [course.enrolled, course.waiting, course.switching, course.in_carts, course.unmet()].map(Cell::count);
            [Cell::text(course.course).to(request.at(format_args!("/pools?q={query}"))), capacity]
                .into_iter()
                .chain(counts)
        });
        let columns = ["Course", "Seats", "Enrolled", "Waiting", "Switching sections", "In carts", "Unmet"];
        let table = Table::new(columns, "There are no courses yet. Import the catalog first.").rows(rows).more(next(
            answers,
            skip,
            demand.len(),
        ));
        let unsettled = list.unsettled_texts().len();
        let warnings = [
            (unsettled > 0).then(|| format!("{} cannot be enforced until settled.", counted(unsettled, "requirement"))),
            list.settings().classes_until.is_none().then(|| {
                "Say in Settings when classes end, or weekly meetings will clash with final exams.".to_owned()
            }),
        ];
        let links = [
            Link::new("Ready to open?", request.at("/registrar/readiness")),
            Link::new("Requirements to settle", request.at("/registrar/unsettled")),
            Link::new("Students who no longer qualify", request.at("/registrar/unqualified")),
        ];
        (request.screen("Registrar").aside(links))
            .panel(Panel::bare().call_out(Tone::Warning, warnings.into_iter().flatten()))
            .panel(super::windows::panel(request))
            .panel(
                Panel::new("Demand by course")
                    .say("Unmet is how many would be left out if every cart were submitted.")
                    .table(table),
            )
    })
    .await
}

pub(super) async fn show_unqualified(request: StaffRequest, answers: Answers) -> Result<Screen> {
    answer(request, answers, |request, answers, skip| {
        let (list, found) = (&request.list, request.list.unqualified(request.site.engine.now()));
        let rows = found.iter().skip(skip).take(PAGE).map(|(entry, refusals)| {
            let student = list.student_of(entry.person);
            let name = student.map_or("A guest", |student| student.contact.name.as_deref().unwrap_or(&student.id));
            let reasons: Vec<_> = refusals.iter().map(|refusal| ENGLISH.refusal(refusal)).collect();
            let who = Cell::text(name).to(request.entry_page(entry.id));
            [who, Cell::text(labels(list, &entry.granted)), Cell::text(reasons.join(" "))]
        });
        let table = Table::new(
            ["Student", "Holds", "Why they would be refused today"],
            "Everyone qualifies for the seats that they hold.",
        );
        (request.screen("Students who no longer qualify").within("Registrar", request.at("/registrar")))
            .about("A new rule, a changed time or a failed grade drops nobody. Drop each, or lift the rule for them.")
            .panel(Panel::bare().table(table.rows(rows).more(next(answers, skip, found.len()))))
    })
    .await
}
