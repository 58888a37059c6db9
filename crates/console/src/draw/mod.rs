//! Walking staff through a draw: commit, close, run. Each step that cannot be undone first shows whom it affects.

mod outcome;

use axum::response::{IntoResponse, Response};
use seatline_core::draw::{Draw, Method, Stage, Terms};
use seatline_core::{Capability, Rejection, Role, Status};
use seatline_http::phrases::{method_in_words, stage_in_words};
use seatline_http::problem::Result;
use seatline_words::ENGLISH;
use seatline_words::english::{counted, grouped};

use super::ui::{Answers, Cell, Control, Form, Link, Panel, Posted, Screen, Tone};
use super::{Need, Pages, StaffRequest, applications};

pub(super) fn pages() -> Pages {
    let (viewer, manager) = (Need::List(Role::Viewer), Need::List(Role::Manager));
    Pages::default()
        .get("/staff/lists/{slug}/draw", viewer, async |desk: StaffRequest| screen(&desk))
        .post("/staff/lists/{slug}/draw", manager, commit)
        .get("/staff/lists/{slug}/draw/close", manager, async |desk: StaffRequest| ask_to_close(&desk).await)
        .post("/staff/lists/{slug}/draw/close", manager, close)
        .get("/staff/lists/{slug}/draw/run", manager, async |desk: StaffRequest| ask_to_run(&desk).await)
        .post("/staff/lists/{slug}/draw/run", manager, run)
        .get("/staff/lists/{slug}/draw/practice", manager, outcome::show_practice)
        .get("/staff/lists/{slug}/draw/result", viewer, outcome::show_result)
}

fn usual_terms(desk: &StaffRequest) -> Terms {
    Terms::of(Method::usual_for(desk.head().preset))
}

fn screen(desk: &StaffRequest) -> Screen {
    let (head, may_act) = (desk.head(), desk.role >= Role::Manager);
    let practice = (may_act && head.draw.as_ref().is_none_or(|draw| draw.run.is_none()))
        .then(|| Link::new("Make a practice run", desk.at("/draw/practice")));
    let screen = desk.screen("Draw").aside(practice);
    let Some(draw) = head.draw.as_deref() else {
        let about =
            "A draw settles the order by chance, in a way that anyone can check afterwards. A list can have only one.";
        return screen.about(about).panel(if may_act { setup(desk) } else { Panel::bare().say("None is set up.") });
    };
    let next = |stage, label: &str, page: &str| {
        (may_act && desk.list.draw_at(stage).is_ok()).then(|| Link::new(label, desk.at(page)).main())
    };
    let aside =
        head.has_set_draw_aside().then_some("To go on with it, hold the list for a draw again in its settings.");
    (screen
        .about(stage_in_words(ENGLISH, head, draw))
        .aside([Link::new("Public page", format!("/l/{}/draw", head.slug))]))
    .panels(aside.map(|advice| Panel::bare().call_out(Tone::Warning, [advice])))
    .panel(committed(desk, draw))
    .panel(closed(desk, draw).links(next(Stage::Open, "Close entries", "/draw/close")))
    .panel(drawn(desk, draw).links(next(Stage::Closed, "Run the draw", "/draw/run")))
}

fn setup(desk: &StaffRequest) -> Panel {
    let (head, usual) = (desk.head(), usual_terms(desk).method);
    let is_term = head.preset.has(Capability::Roster);
    let methods = Method::ALL.iter().filter(|method| is_term || **method != Method::SnakeDraft).map(|method| {
        let (name, meaning) = method_in_words(ENGLISH, *method);
        (method, format!("{name}\n{meaning}"))
    });
    let mut groups: Vec<_> = head.settings.windows.iter().collect();
    groups.sort_by_key(|(_, opening)| **opening);
    let tiers = Control::area("tiers", "Tiers")
        .value(groups.iter().map(|(group, _)| group.as_str()).collect::<Vec<_>>().join("\n"))
        .attribute("rows", 3)
        .hint("For a draft: the groups whose students pick first, one to a line. Everyone else comes last.");
    let form = Form::post(desk.at("/draw"))
        .with([Control::radios("method", "Kind of draw", methods).value(usual)])
        .with(is_term.then_some(tiers))
        .with([
            Control::instant("closes_at", "Entries close", &head.time_zone, None)
                .hint("Left blank, you close them by hand."),
            Control::text("public_source", "Public value to mix in").hint(
                "Name something that nobody can know until after closing, and how it is written: “the six main numbers \
                 of the national lottery on 6 March, lowest first”. Without one, people have to trust whoever runs \
                 the server not to have looked ahead.",
            ),
        ])
        .submit_gravely("Commit to the draw");
    let effect = format!(
        "From now until the draw, no seat is given and nobody sees a position, including the {} now in line. \
         These choices are published, and cannot be changed.",
        grouped(desk.list.total_waiting())
    );
    Panel::new("1. Commit to a seed").say(effect).form(form)
}

fn committed(desk: &StaffRequest, Draw { id, terms, commitment, committed_at, run, .. }: &Draw) -> Panel {
    Panel::new("1. Commit to a seed")
        .facts([
            ("Kind", Cell::text(method_in_words(ENGLISH, terms.method).0)),
            ("Tiers", Cell::text(terms.tiers.join(", "))),
            ("Public value", Cell::text(terms.public_source.as_deref().unwrap_or("None"))),
            ("Committed", Cell::text(desk.when(*committed_at))),
            ("Draw batch", Cell::text(id)),
        ])
        .say(match run {
            None => "Publish this commitment somewhere that you cannot edit, such as in a mail to those who enter.",
            Some(_) => "This was the commitment.",
        })
        .code(commitment.to_string())
}

fn closed(desk: &StaffRequest, draw: &Draw) -> Panel {
    let panel = Panel::new("2. Close entries");
    let Some(closing) = draw.closing else {
        return panel.say("Check tiers, weights and capacities first: closing freezes them until the draw is made.");
    };
    panel
        .facts([("Closed", Cell::text(desk.when(closing.at))), ("Entrants", Cell::text(grouped(closing.entrants)))])
        .say(match (&draw.run, &draw.terms.public_source) {
            (None, Some(_)) => "Publish this digest too, before the public value is known.",
            (None, None) => "Publish this digest too, before you run the draw.",
            (Some(_), _) => "This was the digest.",
        })
        .code(closing.digest.to_string())
}

fn drawn(desk: &StaffRequest, draw: &Draw) -> Panel {
    let panel = Panel::new("3. Run the draw");
    let Some(run) = draw.published() else {
        return match draw.stage() {
            Stage::Applying => {
                panel.live("applying").say("The result is being written. Nobody sees the order until it all is.")
            }
            _ => panel.say("It is made once, and everyone in it is told what they got."),
        };
    };
    let withheld = (run.withheld > 0).then(|| {
        format!(
            "{} won by people who had left or no longer qualified went to the line.",
            counted(run.withheld, "place")
        )
    });
    panel
        .facts([("Made", Cell::text(desk.when(run.at))), ("Public value", Cell::maybe(run.public_value.as_ref()))])
        .call_out(Tone::Warning, withheld)
        .say("This was the seed.")
        .code(run.seed.to_string())
        .links([
            Link::new("See the result", desk.at("/draw/result")).main(),
            Link::new("Download the record", format!("/l/{}/draw/record", desk.head().slug)),
        ])
}

async fn commit(desk: StaffRequest, Posted(answers, key): Posted) -> Response {
    let committed = async {
        let method = answers.require("method")?;
        let terms = Terms {
            method,
            public_source: answers.string("public_source"),
            closes_at: answers.instant("closes_at", &desk.head().time_zone)?,
            tiers: if method == Method::SnakeDraft { answers.items("tiers") } else { Vec::new() },
        };
        let (site, idempotency) = (&desk.site, desk.idempotency(&key));
        Ok(site
            .engine
            .draws()
            .commit_to_draw(&desk.handle, site.links.secret(), desk.actor(), terms, idempotency)
            .await?)
    };
    match committed.await {
        Ok(_) => desk.done(&desk.at("/draw"), "The commitment is on the public page."),
        Err(problem) => screen(&desk).refused(&answers, problem),
    }
}

async fn ask_to_close(desk: &StaffRequest) -> Result<Screen> {
    let draw = desk.list.draw_at(Stage::Open).map_err(Rejection::from)?;
    let practice = desk.site.engine.draws().practise_draw(&desk.handle, usual_terms(desk)).await?;
    let unconfirmed = desk.list.entries().filter(|entry| entry.status == Status::Unconfirmed).count();
    let warnings = [
        applications::warning(desk).await?,
        (unconfirmed > 0).then(|| format!("Not confirmed, and so left out: {}.", grouped(unconfirmed))),
        draw.terms.closes_at.map(|closing| format!("People were told that they have until {}.", desk.when(closing))),
    ];
    let form = Form::post(desk.at("/draw/close")).submit_gravely("Close entries").or_back_to(desk.at("/draw"));
    let panel = Panel::default().call_out(Tone::Warning, warnings.into_iter().flatten()).form(form);
    Ok((desk.screen(format!("Close with {}?", counted(practice.summary.entrants, "entrant"))))
        .within("Draw", desk.at("/draw"))
        .about("Anyone who comes later goes after them. Tiers, weights and choices are frozen, and no capacity can be cut.")
        .panel(panel)
        .panels(outcome::entrants(desk, &practice).await?))
}

async fn close(desk: StaffRequest, _: Posted) -> Response {
    match desk.site.engine.draws().close_draw(&desk.handle, desk.actor()).await {
        Ok(_) => desk.done(&desk.at("/draw"), "Entries are closed, and their digest is on the public page."),
        Err(error) => screen(&desk).refused(&Answers::default(), error.into()),
    }
}

async fn ask_to_run(desk: &StaffRequest) -> Result<Screen> {
    let draw = desk.list.draw_at(Stage::Closed).map_err(Rejection::from)?;
    let practice = desk.site.engine.draws().practise_draw(&desk.handle, usual_terms(desk)).await?;
    let effect = match draw.terms.method {
        Method::Lottery => "Each gets a number, the line starts to move, and each is told where they stand.".into(),
        Method::DeferredAcceptance => {
            format!(
                "About {} will get an offer, and the rest are told where they stand.",
                grouped(practice.summary.placed)
            )
        }
        Method::SnakeDraft => format!(
            "About {} of their {} wishes will be granted, and each student gets one mail with their schedule.",
            grouped(practice.summary.granted),
            grouped(practice.summary.wishes)
        ),
    };
    let value =
        draw.terms.public_source.as_ref().map(|source| {
            Control::text("public_value", "Public value").required().hint(format!("You promised: {source}"))
        });
    let form = Form::post(desk.at("/draw/run")).with(value).submit_gravely("Run the draw").or_back_to(desk.at("/draw"));
    let undelivered =
        (!desk.site.delivers_mail).then_some("No mail server is set, so their mail will wait in the outbox.");
    Ok((desk.screen(format!("Run the draw for {}?", counted(practice.summary.entrants, "entrant"))))
        .within("Draw", desk.at("/draw"))
        .about(format!("{effect} It cannot be undone or run again."))
        .panel(Panel::default().call_out(Tone::Warning, undelivered).form(form))
        .panels(outcome::entrants(desk, &practice).await?))
}

async fn run(desk: StaffRequest, Posted(answers, key): Posted) -> Response {
    let (site, value) = (&desk.site, answers.string("public_value"));
    match site
        .engine
        .draws()
        .run_draw(&desk.handle, site.links.secret(), desk.actor(), value, desk.idempotency(&key))
        .await
    {
        Ok(_) => desk.done(&desk.at("/draw"), "The draw is made, and its record is on the public page."),
        Err(error) => match ask_to_run(&desk).await {
            Ok(screen) => screen.refused(&answers, error.into()),
            Err(problem) => problem.into_response(),
        },
    }
}
