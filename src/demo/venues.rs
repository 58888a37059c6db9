//! The demo's theatre, surgery and school district.

use anyhow::{Context, Result};
use seatline_core::draw::{Method, Terms};
use seatline_core::{Action, Command, Contact, Details, Preset, Seats, Signup, Time, Who};
use seatline_engine::Purpose;
use seatline_http::DemoStop;
use serde_json::json;

use super::lists::{Sample, contact};
use super::stop;

const FIRST_NAMES: [&str; 12] =
    ["Amara", "Ben", "Chloe", "Dev", "Elif", "Finn", "Grace", "Hugo", "Imani", "Jonas", "Kiko", "Leila"];
const SURNAMES: [&str; 7] = ["Okafor", "Lindqvist", "Marsh", "Patel", "Rossi", "Tanaka", "Walsh"];

fn name(number: usize) -> String {
    format!("{} {}", FIRST_NAMES[number % FIRST_NAMES.len()], SURNAMES[number % SURNAMES.len()])
}

fn person(number: usize) -> Contact {
    Contact { name: Some(name(number)), ..contact(&name(number).to_lowercase().replace(' ', ".")) }
}

fn signup(number: usize) -> Signup {
    Signup::new(Who::Contact(person(number)))
}

fn announced(method: Method) -> Terms {
    let source = "The six main numbers of the first national lottery after closing, lowest first";
    Terms { public_source: Some(source.into()), ..Terms::of(method) }
}

impl Sample<'_> {
    pub async fn venues(&self) -> Result<Vec<DemoStop>> {
        Ok([self.theatre().await?, self.surgery().await?, self.district().await?, self.ballot().await?]
            .into_iter()
            .flatten()
            .collect())
    }

    /// So many days from now, at this time in UTC.
    fn day(&self, days: i64, hour: i64, minute: i64) -> Time {
        let day = self.site.engine.now().millis() / 86_400_000 + days;
        Time::from_millis(((day * 24 + hour) * 60 + minute) * 60_000)
    }

    async fn theatre(&self) -> Result<Vec<DemoStop>> {
        let settings = json!({"description": "Three nights in the old boathouse.", "accent_color": "#0f5c7a"});
        let list = self.list("tempest", "The Tempest", Preset::Event, settings).await?;
        let mut guests = 0..;
        for (night, (in_stalls, in_circle)) in (12..).zip([(8, 6), (6, 2), (3, 1)]) {
            for (class, capacity, couples) in [("Stalls", 12, in_stalls), ("Circle", 8, in_circle)] {
                let code = format!("{}-{night}", class.to_lowercase());
                let (starts_at, attributes) = (self.day(night, 19, 30), json!({"ticket_class": class}));
                let pool = json!({
                    "code": code, "title": class, "capacity": capacity, "starts_at": starts_at, "attributes": attributes,
                });
                self.pool(&list, pool).await?;
                for guest in guests.by_ref().take(couples) {
                    self.join(&list, Signup { pools: vec![code.clone()], party_size: Seats(2), ..signup(guest) })
                        .await?;
                }
            }
        }
        let friend =
            |guest| Signup { pools: vec!["stalls-12".into()], group: Some("book-club".into()), ..signup(guest) };
        let first = self.join(&list, friend(40)).await?;
        self.join(&list, friend(41)).await?;
        let status = self.site.links.path(Purpose::Status, list.state().head().id, &first);
        Ok(vec![
            stop("Pick your nights", "A play with three dates. Tick all that would do.", "/l/tempest"),
            stop("Go with friends", "Two who joined separately, and will be seated together.", status),
            stop(
                "Run a box office",
                "Each date and class, and who is next. Sign in first.",
                "/staff/lists/tempest/dates",
            ),
        ])
    }

    async fn surgery(&self) -> Result<Vec<DemoStop>> {
        let (types, days) =
            (["Check-up", "Blood test", "Physiotherapy"], ["mon", "tue", "wed", "thu", "fri", "sat", "sun"]);
        let settings = json!({
            "description": "Want to be seen sooner? We offer every cancelled appointment to the first patient it suits.",
            "accent_color": "#0b6e5f",
            "options": {"appointment_type": types, "day": days, "time_of_day": ["morning", "afternoon"]},
        });
        let list = self.list("riverside", "Riverside Surgery", Preset::Clinic, settings).await?;
        for patient in 0..12 {
            let mut wants = json!({"appointment_type": [types[patient % 3]]});
            match patient % 4 {
                1 => wants["time_of_day"] = json!(["afternoon"]),
                2 => wants["day"] = json!(["mon", "wed", "fri"]),
                _ => {}
            }
            let tier = [0, 0, 0, -1, -1, 0, 0, -2, -2][patient % 9];
            self.join(&list, Signup { wants: serde_json::from_value(wants)?, tier, ..signup(patient) }).await?;
        }
        for (days, hour, kind) in [(3, 9, types[0]), (4, 14, types[2])] {
            let (starts_at, attributes) = (self.day(days, hour, 20), json!({"appointment_type": kind}));
            let slot = json!({
                "code": format!("slot-{days}"), "title": "Dr Rao", "capacity": 1, "starts_at": starts_at, "attributes": attributes,
            });
            self.pool(&list, slot).await?;
        }
        let id = list.state().entries().find(|entry| entry.offer.is_some()).context("no slot was offered")?.id;
        self.submit(&list, Command::Entry { id, action: Action::Accept { offer: None }, note: None }).await?;
        Ok(vec![
            stop("Be seen sooner", "A surgery's cancellation list, by days and times.", "/l/riverside"),
            stop(
                "Fill a cancelled slot",
                "Enter one and see whom it goes to. Sign in first.",
                "/staff/lists/riverside/reception",
            ),
        ])
    }

    async fn district(&self) -> Result<Vec<DemoStop>> {
        let schools =
            [("oakfield", "Oakfield Primary", 8), ("st-annes", "St Anne's", 10), ("millbrook", "Millbrook School", 12)];
        let settings =
            json!({"description": "Apply for a kindergarten place. Name the schools that you would like, best first."});
        let list = self.list("lakeside", "Lakeside schools", Preset::Admissions, settings).await?;
        for (code, title, capacity) in schools {
            self.pool(&list, json!({"code": code, "title": title, "capacity": capacity, "attributes": {"grade": "K"}}))
                .await?;
        }
        let terms = Terms { closes_at: Some(self.day(10, 17, 0)), ..announced(Method::DeferredAcceptance) };
        self.site.engine.draws().commit_to_draw(&list, self.site.links.secret(), self.actor, terms, None).await?;
        let mut last = None;
        for child in 0..41 {
            let order: &[usize] = [&[0, 1, 2][..], &[0, 2], &[1, 0], &[0], &[2, 1, 0]][child % 5];
            // The first two are twins.
            let parent = person(child.max(1));
            let applicant =
                format!("{} {}", FIRST_NAMES[(child + 5) % FIRST_NAMES.len()], SURNAMES[child.max(1) % SURNAMES.len()]);
            let details = Details {
                shares_draw: (child < 2).then_some(true),
                priority_reason: (child % 8 == 0 && child > 0)
                    .then(|| ["sibling", "staff_child", "legacy"][child % 3].into()),
                ..Details::default()
            };
            let application = Signup {
                choices: order.iter().map(|school| schools[*school].0.into()).collect(),
                details,
                ..Signup::new(Who::Contact(Contact { applicant: Some(applicant), ..parent }))
            };
            last = Some(self.join(&list, application).await?);
        }
        let status = self.site.links.path(Purpose::Status, list.state().head().id, &*last.context("nobody applied")?);
        Ok(vec![
            stop("Apply to a school", "One form for a child, with ranked choices.", "/l/lakeside"),
            stop("Follow an application", "A parent's page, before the draw.", status),
            stop(
                "Verify priorities",
                "Siblings, staff and legacies. Sign in first.",
                "/staff/lists/lakeside/applications",
            ),
            stop("Run a draw", "Practise, close entries and draw. Sign in first.", "/staff/lists/lakeside/draw"),
        ])
    }

    async fn ballot(&self) -> Result<Vec<DemoStop>> {
        let (engine, secret) = (&self.site.engine, self.site.links.secret());
        let list = self.list("final", "The cup final", Preset::Event, json!({"accent_color": "#8a1c4a"})).await?;
        let stand = json!({"code": "north", "title": "North stand", "capacity": 10, "starts_at": self.day(30, 15, 0)});
        self.pool(&list, stand).await?;
        engine.draws().commit_to_draw(&list, secret, self.actor, announced(Method::Lottery), None).await?;
        for fan in 0..24 {
            self.join(&list, signup(fan)).await?;
        }
        engine.draws().close_draw(&list, self.actor).await?;
        engine.draws().run_draw(&list, secret, self.actor, Some("4 8 15 16 23 42".into()), None).await?;
        Ok(vec![stop("Check a draw", "A ticket ballot, with a record that you can replay.", "/l/final/draw")])
    }
}
