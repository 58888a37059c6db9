//! What each case sets up, and the work that is then timed. Each checks that the work was really done.

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::api::Api;

/// A roster of 500 rows, for 20,000 in line.
const IN_LINE_PER_ROW: usize = 40;
const DOCTORS: usize = 16;
const SEATS_FREED: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Case {
    Roster,
    Export,
    Erasure,
    Pools,
    SwapChain,
    Cancellation,
}

impl Case {
    pub const ALL: [Self; 6] =
        [Self::Roster, Self::Export, Self::Erasure, Self::Pools, Self::SwapChain, Self::Cancellation];

    pub fn name(self) -> &'static str {
        match self {
            Self::Roster => "A roster import, while ineligible students and one swap wait",
            Self::Export => "An export of entries with distinct wants",
            Self::Erasure => "Erasing a student with many drops",
            Self::Pools => "Pools under a parent",
            Self::SwapChain => "A chain of swaps",
            Self::Cancellation => "Importing a line, and cancelling its pool",
        }
    }

    pub fn size(self) -> usize {
        match self {
            Self::Roster => 20_000,
            Self::Export => 300,
            Self::Erasure => 150,
            Self::Pools => 100,
            Self::SwapChain => 400,
            Self::Cancellation => 3_000,
        }
    }

    pub fn preset(self) -> &'static str {
        match self {
            Self::Roster | Self::Erasure | Self::SwapChain => "term",
            Self::Export => "clinic",
            Self::Pools | Self::Cancellation => "event",
        }
    }

    /// Whether every round can use the same list.
    pub fn can_be_repeated(self) -> bool {
        matches!(self, Self::Roster | Self::Export)
    }

    /// Gives the ids of the entries that the work needs.
    pub async fn prepare(self, list: &Api, size: usize) -> Result<Vec<String>> {
        match self {
            Self::Roster => fill_with_ineligible(list, size).await?,
            Self::Export => fill_with_distinct_wants(list, size).await?,
            Self::Erasure => enroll_and_drop(list, size).await?,
            Self::SwapChain => return seat_apart(list, size + 1).await,
            Self::Pools | Self::Cancellation => {}
        }
        Ok(Vec::new())
    }

    pub async fn run(self, list: &Api, size: usize, entries: &[String], round: usize) -> Result<()> {
        match self {
            Self::Roster => change_holds(list, size, round).await,
            Self::Export => export(list, size).await,
            Self::Erasure => list.post("/people/s0/erase", json!({})).await.map(drop),
            Self::Pools => fill_pools_under_a_parent(list, size).await,
            Self::SwapChain => swap_in_a_chain(list, entries).await,
            Self::Cancellation => import_and_cancel(list, size).await,
        }
    }
}

async fn add_students(list: &Api, count: usize) -> Result<()> {
    list.import("people", "id,email", (0..count).map(|n| format!("s{n},s{n}@example.com"))).await.map(drop)
}

/// The section is restricted once they are in its line. Behind them, a member waits to swap into it.
async fn fill_with_ineligible(list: &Api, size: usize) -> Result<()> {
    list.post("/pools", json!({"code": "A", "capacity": 0})).await?;
    list.post("/pools", json!({"code": "B", "capacity": 1})).await?;
    add_students(list, size).await?;
    list.import("entries", "id,CRN,status", (0..size).map(|n| format!("s{n},A,waiting"))).await?;
    list.patch("/pools/A", json!({"restricted_to": ["majors"]})).await?;
    list.import("people", "id,email,groups", ["major,major@example.com,majors".to_owned()].into_iter()).await?;
    let seat = list.add(json!({"person": "major", "pools": ["B"]})).await?;
    list.post(&format!("/entries/{seat}/swap"), json!({"pools": ["A"], "wait": true})).await?;
    ensure!(list.get("/pools/A").await?["waiting"] == size + 1, "not everyone is in line");
    list.catch_up().await
}

async fn change_holds(list: &Api, size: usize, round: usize) -> Result<()> {
    let rows = (0..size).step_by(IN_LINE_PER_ROW).map(|n| format!("s{n},fees-{round}"));
    let report = list.import("people", "id,holds", rows).await?;
    ensure!(report["changed"] == size.div_ceil(IN_LINE_PER_ROW), "not every row was a change: {report}");
    Ok(())
}

/// Every slot is taken, and no two patients would see the same set of doctors.
async fn fill_with_distinct_wants(list: &Api, size: usize) -> Result<()> {
    for doctor in 0..DOCTORS {
        let attributes = json!({"doctor": format!("d{doctor}")});
        list.post("/pools", json!({"code": format!("slot{doctor}"), "capacity": 0, "attributes": attributes})).await?;
    }
    for patient in 1..=size {
        // An odd factor gives each patient a different set, of about half the doctors.
        let set = patient * 40_503 % (1 << DOCTORS);
        let doctors: Vec<_> = (0..DOCTORS).filter(|n| set >> n & 1 == 1).map(|n| format!("d{n}")).collect();
        list.add(json!({"email": format!("p{patient}@example.com"), "wants": {"doctor": doctors}})).await?;
    }
    Ok(())
}

async fn export(list: &Api, size: usize) -> Result<()> {
    // This publishes the list afresh, so that no round uses positions that an earlier one worked out.
    list.catch_up().await?;
    ensure!(list.text("/export").await?.matches(",waiting,").count() == size, "the export lacks someone");
    Ok(())
}

async fn enroll_and_drop(list: &Api, times: usize) -> Result<()> {
    list.post("/pools", json!({"code": "A", "capacity": 1})).await?;
    add_students(list, 1).await?;
    for _ in 0..times {
        list.cancel(&list.add(json!({"person": "s0", "pools": ["A"]})).await?).await?;
    }
    Ok(())
}

/// Makes the pools, fills the parent with one guest in each, lines up another for each, frees seats, and lists them.
async fn fill_pools_under_a_parent(list: &Api, size: usize) -> Result<()> {
    list.post("/pools", json!({"code": "hall", "capacity": size})).await?;
    for n in 0..size {
        list.post("/pools", json!({"code": format!("row{n}"), "capacity": 2, "within": "hall"})).await?;
    }
    let mut entries = Vec::new();
    for n in 0..2 * size {
        let guest = json!({"email": format!("g{n}@example.com"), "pools": [format!("row{}", n % size)], "wait": true});
        entries.push(list.add(guest).await?);
    }
    let freed = SEATS_FREED.min(size);
    for entry in &entries[..freed] {
        list.cancel(entry).await?;
    }
    ensure!(list.all("/pools?", "code").await?.len() == size + 1, "a pool is missing");
    ensure!(list.get("/pools/hall").await?["held"] == freed, "the freed seats were not offered");
    Ok(())
}

/// Each student holds the only seat of a section.
async fn seat_apart(list: &Api, count: usize) -> Result<Vec<String>> {
    list.import("catalog", "CRN,Course,Cap", (0..count).map(|n| format!("c{n},ART {n},1"))).await?;
    add_students(list, count).await?;
    list.import("entries", "id,CRN,status", (0..count).map(|n| format!("s{n},c{n},enrolled"))).await?;
    list.all("/entries?", "id").await
}

/// Each waits for the next one's seat. Then the last one drops, and everyone moves.
async fn swap_in_a_chain(list: &Api, entries: &[String]) -> Result<()> {
    let (last, swappers) = entries.split_last().context("no entries")?;
    for (n, entry) in swappers.iter().enumerate() {
        list.post(&format!("/entries/{entry}/swap"), json!({"pools": [format!("c{}", n + 1)], "wait": true})).await?;
    }
    list.cancel(last).await?;
    list.catch_up().await?;
    ensure!(list.get("/pools/c0").await?["taken"] == 0, "the chain did not move");
    Ok(())
}

async fn import_and_cancel(list: &Api, size: usize) -> Result<()> {
    list.post("/pools", json!({"code": "floor", "capacity": 0})).await?;
    list.import("entries", "email", (0..size).map(|n| format!("g{n}@example.com"))).await?;
    ensure!(list.get("/pools/floor").await?["waiting"] == size, "not everyone is in line");
    list.patch("/pools/floor", json!({"cancelled": true})).await?;
    list.catch_up().await?;
    ensure!(list.get("/pools/floor").await?["waiting"] == 0, "someone is still in line");
    Ok(())
}
