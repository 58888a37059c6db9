//! Every setting, and where the console sets it. A setting that is not named here does not compile.

use seatline_core::Capability::{Appointments, Campaigns, Dates, Draws, ManyPools, Parties, Roster, Tables};
use seatline_core::{Head, Settings};

use super::field::Field;
use crate::nouns::nouns;
use crate::ui::Control;

macro_rules! named {
    ($setting:ident) => {
        (stringify!($setting), $setting)
    };
}

/// The form's headings, each with its settings.
pub(super) fn groups(head: &Head) -> [(&'static str, Vec<Field>); 6] {
    #[rustfmt::skip]
    let Settings {
        description, accent_color, organisation, website_url, privacy_url, sender, reply_to, at_root,
        milestones, leaderboard, referral_url, offer_to, opens_at, confirm, one_entry_per, spots_per_referral, walk_in, wait, any_pool,
        on_free_seat, offer_window, own_notifications, reminder, close_at_start, alert_after_misses, max_offers,
        on_decline, fit, activation_url, host_stand, quiet_hours, classes_from, classes_until, add_deadline,
        drop_deadline, max_credits, max_lines, public_catalog, windows, fair_opening, refuse_repeats, repeat_below,
        advising_holds, deciders,
        // Requirements to settle.
        settled: _,
        // Buttons on this screen, on Draw and on Invite.
        open: _, needs_opening, paused: _, awaiting_draw: _, drip: _,
        // Images, and the archive.
        images: _, archived: _,
        // Hours.
        hours: _, closes_at: _, longest_stay: _,
        // Form.
        ask_for: _, required: _, options: _, largest_party: _, shows_seats: _, tiers: _, discreet: _, fields: _,
        sensitive_keys: _, consent_text: _, alert_email: _,
        // Texts, Languages and Embed.
        channel: _, region: _, sms_countries: _, language: _, languages: _, translations: _, allowed_origins: _,
        // Protection.
        referral_burst: _, limit_per_ip: _, limit_unconfirmed_per_ip: _, limit_per_address: _, limit_per_account: _,
        turnstile: _,
        // Privacy.
        purposes: _, keep_unconfirmed: _, keep_ended: _, keep_joined: _,
        // Only through the API.
        scratch: _,
    } = &head.settings;
    let (zone, pool) = (&head.time_zone, nouns(head.preset).pool);

    let look = vec![
        Field::prose(named!(description), "Description").hint("Shown on the public page."),
        Field::colour(named!(accent_color), "Colour").hint("Of its pages and its mail."),
        Field::line(named!(organisation), "Organisation")
            .hint("Shown below its pages and its mail, and as the sender's name."),
        Field::line(named!(website_url), "Your website"),
        Field::line(named!(privacy_url), "Your privacy policy").hint("Its address, like https://example.com/privacy."),
        Field::address(named!(sender), "Mail is from")
            .hint("Your mail server must be willing to send as this. Leave it blank for the site's own address."),
        Field::address(named!(reply_to), "Replies go to"),
        Field::flag(named!(at_root), "Show this list at the site's own address"),
    ];

    let opening = match (head.preset.has(Roster), needs_opening) {
        (true, true) => "For students who have no window. While it is blank, they cannot enroll.",
        (true, false) => {
            "For students who have no window. While it is blank they begin with the last window, or at once if there is none."
        }
        (false, _) => "Leave it blank to be open now.",
    };
    let proofs = [
        ("email", "They confirm their email address"),
        ("sms", "They confirm their phone number, through a link in a text"),
        ("none", "They need not confirm anything"),
        ("sign_in", "They sign in, and must be on the roster"),
    ];
    let each_pool = format!("One entry for each {pool}");
    let scopes = [
        ("list", "One entry on the whole list"),
        ("pool", &each_pool),
        ("course", "One section of each part of a course"),
    ];
    let joining = vec![
        Field::instant(named!(opens_at), "Opens at", zone).hint(opening),
        Field::choice(named!(confirm), "Before someone gets a place", &proofs),
        Field::choice(named!(one_entry_per), "A person may have", &scopes)
            .with(|control| control.offering(|scope| scope != "course" || head.preset.has(Roster)))
            .only_with(&[ManyPools]),
        Field::count(named!(spots_per_referral), "Places gained for each referral")
            .hint("With zero, and no rewards or leaderboard, there are no referrals.")
            .with(Control::required)
            .only_with(&[Campaigns]),
        Field::milestones(named!(milestones), "Rewards for referrals").hint("One to a line, after the referrals that it takes, like: 3, A sticker pack").only_with(&[Campaigns]),
Field::flag(named!(leaderboard), "Publish a leaderboard of referrers").hint("It names only those who agree to that on their own page.").only_with(&[Campaigns]),
Field::line(named!(referral_url), "Referral links lead to").hint("A page of your own that has the form, like https://example.com/?ref={code}. Leave it blank for the public page.").only_with(&[Campaigns]),
Field::flag(named!(walk_in), "A newcomer takes a free seat at once").only_with(&[ManyPools]),
        Field::flag(named!(wait), "When there is no seat, they join the line without being asked")
            .only_with(&[ManyPools]),
        Field::flag(named!(any_pool), format!("Someone who names no {pool} may be given any")).only_with(&[ManyPools]),
    ];

    let freed = [
        ("offer", "Offer it to the next in line"),
        ("admit", "Give it to the next in line"),
        ("manual", "Keep it until staff invite someone"),
    ];
    let declined = [("exit", "They leave the list"), ("keep_place", "They keep their place")];
    let fits = [("skip", "Serve the next party that fits"), ("strict", "Save seats up for them")];
    let seats = vec![
        Field::choice(named!(on_free_seat), "When a seat comes free", &freed),
        Field::period(named!(offer_window), "An offer lasts").with(Control::required),
Field::count(named!(offer_to), "People asked at once for one seat").hint("The first to accept gets it, and the rest keep their places.").with(|control| control.required().attribute("min", 1)).only_with(&[Dates, Appointments]),
        Field::flag(named!(own_notifications), "We tell people of their offers ourselves")
            .hint("Their time then runs from when the offer is made. Otherwise it runs from when Seatline's message goes out."),
        Field::flag(named!(reminder), "Remind them when a quarter of that time is left"),
        Field::flag(named!(close_at_start), "Shorten offers as a start nears, and make none after it").only_with(&[Dates, Appointments]),
        Field::count(named!(alert_after_misses), "Missed offers before staff are alerted")
            .hint("Leave it blank for no alert.")
            .only_with(&[ManyPools]),
        Field::count(named!(max_offers), "Offers that someone may miss").hint("After that they lose their place. Blank is no limit."),
        Field::choice(named!(on_decline), "When someone declines", &declined),
        Field::choice(named!(fit), "When the first party is too large for the free seats", &fits).only_with(&[Parties]),
        Field::line(named!(activation_url), "Activation link")
            .hint("Where offers lead, if they are taken up on your own site. It must contain {token}.")
            .only_with(&[Campaigns]),
        Field::flag(named!(host_stand), "People wait at the door, and a host calls them")
            .hint("It turns on the host stand, ticket numbers, estimated waits and a public board.")
            .only_with(&[Tables, Dates, Appointments]),
        Field::quiet_hours(named!(quiet_hours))
            .hint(
                "An offer made in quiet hours is sent when they end, and no offer runs down during them. \
                 Invites by hand go at once. Blank is none.",
            )
            .only_with(&[Draws, Appointments]),
    ];

    let term = [
        Field::date(named!(classes_from), "Classes begin"),
        Field::date(named!(classes_until), "Classes end").hint("Before any final exams."),
        Field::instant(named!(add_deadline), "Deadline to add", zone),
        Field::instant(named!(drop_deadline), "Deadline to drop", zone),
        Field::credits(named!(max_credits), "Credit limit"),
        Field::count(named!(max_lines), "Lines that a student may wait in"),
        Field::flag(named!(refuse_repeats), "Refuse a course that the student has passed")
            .hint("Sections that are marked repeatable are exempt."),
        Field::grade(named!(repeat_below), "But allow it if their grade was below"),
        Field::words(named!(advising_holds), "Holds that an adviser can lift")
            .hint("Spelled as on the roster, with commas between."),
        Field::flag(named!(public_catalog), "Anyone with the address may read the catalog"),
    ];
    [
        ("Name and look", look),
        ("Joining", joining),
        ("Seats and offers", seats),
        ("The term", term.map(|field| field.only_with(&[Roster])).into()),
        ("Who decides when a student asks", vec![Field::deciders(named!(deciders)).only_with(&[Roster])]),
        ("Registration windows", vec![
            Field::windows(named!(windows), zone).only_with(&[Roster]),
            Field::flag(named!(fair_opening), "Students can enter their carts beforehand, to be drafted as their window opens")
                .hint("Without this, seats go to whoever asks first. Switching it off withdraws the carts that are entered, and mails their students.")
                .only_with(&[Roster]),
        ]),
    ]
}
