//! Walking staff through a draw: commit, close, run. Each step that cannot be undone first shows whom it affects.

mod earlier;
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
        .get("/staff/lists/{slug}/draw", viewer, async |request: StaffRequest| screen(&request))
        .post("/staff/lists/{slug}/draw", manager, commit)
        .get("/staff/lists/{slug}/draw/close", manager, async |request: StaffRequest| ask_to_close(&request).await)
        .post("/staff/lists/{slug}/draw/close", manager, close)
        .get("/staff/lists/{slug}/draw/run", manager, async |request: StaffRequest| ask_to_run(&request).await)
        .post("/staff/lists/{slug}/draw/run", manager, run)
        .get("/staff/lists/{slug}/draw/practice", manager, outcome::show_practice)
        .get("/staff/lists/{slug}/draw/result", viewer, outcome::show_result)
        .get("/staff/lists/{slug}/draw/record", viewer, earlier::download_record)
}

fn usual_terms(request: &StaffRequest) -> Terms {
    Terms::of(request.head().preset.usual_draw())
}

fn screen(request: &StaffRequest) -> Screen {
    let (head, may_act) = (request.head(), request.role >= Role::Manager);
    let is_next_ahead = head.draw.as_ref().is_none_or(|draw| draw.run.is_none() || draw.is_finished());
    let practice = (may_act && is_next_ahead).then(|| Link::new("Make a practice run", request.at("/draw/practice")));
    let screen = request.screen("Draw").aside(practice);
    let Some(draw) = head.draw.as_deref().filter(|draw| draw.terms.window().is_none()) else {
        let about = "A draw settles the order by chance, in a way that anyone can check afterwards.";
        let setup = if may_act { setup(request) } else { Panel::bare().say("None is set up.") };
        return screen.about(about).panels(earlier::panel(request)).panel(setup);
    };
    let next = |stage, label: &str, page: &str| {
        (may_act && request.list.draw_at(stage).is_ok()).then(|| Link::new(label, request.at(page)).main())
    };
    let aside =
        head.has_set_draw_aside().then_some("To go on with it, hold the list for a draw again in its settings.");
    (screen
        .about(stage_in_words(ENGLISH, head, draw))
        .aside([Link::new("Public page", format!("/l/{}/draw", head.slug))]))
    .panels(aside.map(|advice| Panel::bare().call_out(Tone::Warning, [advice])))
    .panel(committed(request, draw))
    .panel(closed(request, draw).links(next(Stage::Open, "Close entries", "/draw/close")))
    .panel(drawn(request, draw).links(next(Stage::Closed, "Run the draw", "/draw/run")))
    .panels(earlier::panel(request))
    .panels((may_act && draw.is_finished()).then(|| setup(request)))
}

fn setup(request: &StaffRequest) -> Panel {
    let (head, usual) = (request.head(), usual_terms(request).method);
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
    let opening = head.settings.opens_at.filter(|opening| !is_term && request.site.engine.now() < *opening);
    let at_opening = opening.map(|opening| {
        let label = format!("Take entries from now, and make the draw by itself on {}", request.when(opening));
        Control::check("at_opening", label, false)
            .hint("That is when the list opens. Leave the two fields below blank.")
    });
    let form = Form::post(request.at("/draw"))
        .with([Control::radios("method", "Kind of draw", methods).value(usual)])
        .with(is_term.then_some(tiers))
        .with(at_opening)
        .hiding(head.draw.is_some().then_some(("another_round", true)))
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
        grouped(request.list.total_waiting())
    );
    match head.draw {
        None => Panel::new("1. Commit to a seed"),
        Some(_) => Panel::new("Hold another round")
            .say("It is for those whom no draw has placed, and they go behind those whom one has."),
    }
    .say(effect)
    .form(form)
}

fn committed(request: &StaffRequest, Draw { id, terms, commitment, committed_at, run, .. }: &Draw) -> Panel {
    Panel::new("1. Commit to a seed")
        .facts([
            ("Kind", Cell::text(method_in_words(ENGLISH, terms.method).0)),
            ("Tiers", Cell::text(terms.tiers.join(", "))),
            ("Public value", Cell::text(terms.public_source.as_deref().unwrap_or("None"))),
            ("Committed", Cell::text(request.when(*committed_at))),
            ("Draw batch", Cell::text(id)),
        ])
        .say(match run {
            None => "Publish this commitment somewhere that you cannot edit, such as in a mail to those who enter.",
            Some(_) => "This was the commitment.",
        })
        .code(commitment.to_string())
}

fn closed(request: &StaffRequest, draw: &Draw) -> Panel {
    let panel = Panel::new("2. Close entries");
    let Some(closing) = draw.closing else {
        return panel.say("Check tiers, weights and capacities first: closing freezes them until the draw is made.");
    };
    panel
        .facts([("Closed", Cell::text(request.when(closing.at))), ("Entrants", Cell::text(grouped(closing.entrants)))])
        .say(match (&draw.run, &draw.terms.public_source) {
            (None, Some(_)) => "Publish this digest too, before the public value is known.",
            (None, None) => "Publish this digest too, before you run the draw.",
            (Some(_), _) => "This was the digest.",
        })
        .code(closing.digest.to_string())
}

fn drawn(request: &StaffRequest, draw: &Draw) -> Panel {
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
        .facts([("Made", Cell::text(request.when(run.at))), ("Public value", Cell::maybe(run.public_value.as_ref()))])
        .call_out(Tone::Warning, withheld)
        .say("This was the seed.")
        .code(run.seed.to_string())
        .links([
            Link::new("See the result", request.at("/draw/result")).main(),
            Link::new("Download the record", request.at("/draw/record")),
        ])
}

async fn commit(request: StaffRequest, Posted(answers, key): Posted) -> Response {
    let committed = async {
        let method = answers.require("method")?;
        let terms = Terms {
            method,
            public_source: answers.string("public_source"),
            closes_at: answers.instant("closes_at", &request.head().time_zone)?,
            tiers: if method == Method::SnakeDraft { answers.items("tiers") } else { Vec::new() },
            at_opening: answers.flag("at_opening"),
            another_round: answers.flag("another_round"),
        };
        Ok(request.caller(&key).commit_to_draw(request.site.links.secret(), terms).await?)
    };
    match committed.await {
        Ok(_) => request.done(&request.at("/draw"), "The commitment is on the public page."),
        Err(problem) => screen(&request).refused(&answers, problem),
    }
}

async fn ask_to_close(request: &StaffRequest) -> Result<Screen> {
    let draw = request.list.draw_at(Stage::Open).map_err(Rejection::from)?;
    let practice = request.site.engine.draws().practise_draw(&request.handle, usual_terms(request)).await?;
    let unconfirmed = request.list.entries().filter(|entry| entry.status == Status::Unconfirmed).count();
    let warnings = [
        applications::warning(request).await?,
        (unconfirmed > 0).then(|| format!("Not confirmed, and so left out: {}.", grouped(unconfirmed))),
        draw.terms.closes_at.map(|closing| format!("People were told that they have until {}.", request.when(closing))),
    ];
    let form = Form::post(request.at("/draw/close")).submit_gravely("Close entries").or_back_to(request.at("/draw"));
    let panel = Panel::default().call_out(Tone::Warning, warnings.into_iter().flatten()).form(form);
    Ok((request.screen(format!("Close with {}?", counted(practice.summary.entrants, "entrant"))))
        .within("Draw", request.at("/draw"))
        .about("Anyone who comes later goes after them. Tiers, weights and choices are frozen, and no capacity can be cut.")
        .panel(panel).panels(applications::lookalikes(request).await?)
        .panels(outcome::entrants(request, &practice).await?))
}

async fn close(request: StaffRequest, Posted(_, key): Posted) -> Response {
    match request.caller(&key).close_draw().await {
        Ok(_) => request.done(&request.at("/draw"), "Entries are closed, and their digest is on the public page."),
        Err(error) => screen(&request).refused(&Answers::default(), error.into()),
    }
}

async fn ask_to_run(request: &StaffRequest) -> Result<Screen> {
    let draw = request.list.draw_at(Stage::Closed).map_err(Rejection::from)?;
    let practice = request.site.engine.draws().practise_draw(&request.handle, usual_terms(request)).await?;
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
    let form =
        Form::post(request.at("/draw/run")).with(value).submit_gravely("Run the draw").or_back_to(request.at("/draw"));
    let undelivered =
        (!request.site.delivers_mail).then_some("No mail server is set, so their mail will wait in the outbox.");
    Ok((request.screen(format!("Run the draw for {}?", counted(practice.summary.entrants, "entrant"))))
        .within("Draw", request.at("/draw"))
        .about(format!("{effect} It cannot be undone or run again."))
        .panel(Panel::default().call_out(Tone::Warning, undelivered).form(form))
        .panels(outcome::entrants(request, &practice).await?))
}

async fn run(request: StaffRequest, Posted(answers, key): Posted) -> Response {
    match request.caller(&key).run_draw(request.site.links.secret(), answers.string("public_value")).await {
        Ok(_) => request.done(&request.at("/draw"), "The draw is made, and its record is on the public page."),
        Err(error) => match ask_to_run(&request).await {
            Ok(screen) => screen.refused(&answers, error.into()),
            Err(problem) => problem.into_response(),
        },
    }
}
