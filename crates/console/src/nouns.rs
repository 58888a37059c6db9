//! What the console calls things in each preset.

use seatline_core::Preset;

pub(crate) struct Nouns {
    pub name: &'static str,
    pub purpose: &'static str,
    pub pool: &'static str,
    /// As a heading.
    pub pools: &'static str,
    /// The heading of how many seats are in use.
    pub taken: &'static str,
}

pub(crate) fn nouns(preset: Preset) -> Nouns {
    match preset {
        Preset::Launch => Nouns {
            name: "Product launch",
            purpose: "People sign up, move up by referring friends, and are invited in batches.",
            pool: "pool",
            pools: "Pools",
            taken: "Seats taken",
        },
        Preset::Event => Nouns {
            name: "Event",
            purpose: "Seats go to whoever comes first, and a freed seat is offered to the next in line.",
            pool: "ticket class",
            pools: "Ticket classes",
            taken: "Seats taken",
        },
        Preset::Restaurant => Nouns {
            name: "Restaurant",
            purpose: "Parties wait, and the host calls the next one that fits.",
            pool: "table",
            pools: "Tables",
            taken: "Seated",
        },
        Preset::Clinic => Nouns {
            name: "Clinic",
            purpose: "A cancelled slot is offered to the first patient it suits.",
            pool: "slot",
            pools: "Slots",
            taken: "Booked",
        },
        Preset::Admissions => Nouns {
            name: "Admissions",
            purpose: "Families apply, and places are held until their order is settled.",
            pool: "programme",
            pools: "Programmes",
            taken: "Places taken",
        },
        Preset::Term => Nouns {
            name: "University term",
            purpose: "Students sign in and enroll in courses, under the registrar's rules.",
            pool: "section",
            pools: "Sections",
            taken: "Seats taken",
        },
    }
}
