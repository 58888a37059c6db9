//! Enrollments that were made in another system, put through this one's rules.

use std::collections::BTreeMap;

use seatline_core::{
    AccountChange, Actor, Command, Effect, EntryId, Fault, List, Outcome, Rejection, Rule, Signup, Status, Who,
};
use serde::Serialize;

use super::{Affected, Plan, pause};
use crate::parts::Imports;
use crate::{DryRun, Engine};

const OVERRIDE_NOTE: &str = "Needed by an imported enrollment";

/// A rule to lift, and the code of the pool to lift it in.
type Lift = (Rule, String);

#[derive(Clone, Debug, Default, Serialize)]
pub struct EntriesPreview {
    /// New entries that hold seats.
    pub seated: usize,
    /// Of those, the ones that waited in the file and found a seat free.
    pub seated_from_line: usize,
    /// New entries in a line.
    pub waiting: usize,
    /// How many overrides of each rule are recorded.
    pub overrides: BTreeMap<Rule, usize>,
    /// The plan leaves these out.
    pub refused: Vec<RefusedRows>,
    /// Those in line here who get a seat that the import frees.
    pub promoted: Vec<Affected>,
}

/// A row, or the rows of sections that are taken together.
#[derive(Clone, Debug, Serialize)]
pub struct RefusedRows {
    pub rows: Vec<usize>,
    pub person: Option<String>,
    pub pools: Vec<String>,
    pub reasons: Vec<Reason>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Reason {
    /// A refusal's code, `invalid` or `not_found`.
    pub code: &'static str,
    pub fault: Fault,
}

impl RefusedRows {
    /// A row whose student or section the list does not have.
    pub fn not_found(row: usize, detail: String) -> Self {
        let reasons = vec![Reason { code: "not_found", fault: Fault::Text(detail) }];
        Self { rows: vec![row], person: None, pools: Vec::new(), reasons }
    }
}

impl Imports<'_> {
    /// Runs the `removals`, and then tries each signup in turn. `signups` gives those that a list lacks, seats first,
    /// each with the rows that it comes from. A rule among `overridable` is lifted for the students and pools that need
    /// it, and for no others.
    pub fn plan_entries(
        self,
        list: &List,
        actor: Actor,
        removals: Vec<Command>,
        signups: impl Fn(&List) -> Vec<(Vec<usize>, Signup)>,
        overridable: &[Rule],
    ) -> Result<Plan<EntriesPreview>, Rejection> {
        let (preview, mut dry_run) = (EntriesPreview::default(), self.engine.preview(list, actor));
        let has_removals = !removals.is_empty();
        // The other system may have given a seat that is freed here to someone else, so the line must not take it first.
        // And a free seat that it does not know of is the line's to give, so that it hears of that as of any other.
        let is_news = |(_, signup): &(_, Signup)| signup.announced;
        let keeps_seats = list.settings().grants_automatically() && signups(list).iter().any(is_news);
        for command in keeps_seats.then(|| pause(true)).into_iter().chain(removals) {
            // A freed seat may have gone to a swap, and so ended an entry that was still to be removed.
            match dry_run.attempt(command) {
                Ok(_) | Err(Rejection::NotFound(_)) => {}
                Err(rejection) => return Err(rejection),
            }
        }
        let signups = signups(dry_run.list());
        let mut planner =
            Planner { engine: self.engine, actor, overridable, created: Vec::new(), plan: Plan { preview, dry_run } };
        for (rows, signup) in signups {
            if let Err(reasons) = planner.place(&signup) {
                let student = if let Who::Person(person) = signup.who { list.student_of(person) } else { None };
                let person = student.map(|student| student.id.to_string());
                planner.plan.preview.refused.push(RefusedRows { rows, person, pools: signup.pools, reasons });
            }
        }
        let Planner { mut plan, created, .. } = planner;
        if keeps_seats {
            plan.dry_run.attempt(pause(false))?;
        }
        for (id, waited) in created {
            let is_seated = plan.dry_run.list().entry(id).is_some_and(|entry| entry.status.holds_seats());
            plan.preview.seated += usize::from(is_seated);
            plan.preview.seated_from_line += usize::from(is_seated && waited);
            plan.preview.waiting += usize::from(!is_seated);
        }
        if has_removals {
            plan.preview.promoted = Affected::promoted(list, plan.dry_run.list());
        }
        Ok(plan)
    }
}

struct Planner<'a> {
    engine: &'a Engine,
    actor: Actor,
    overridable: &'a [Rule],
    /// Each new entry, and whether it waits in the file.
    created: Vec<(EntryId, bool)>,
    plan: Plan<EntriesPreview>,
}

impl Planner<'_> {
    fn place(&mut self, signup: &Signup) -> Result<(), Vec<Reason>> {
        let outcome = attempt(&mut self.plan.dry_run, signup, &[]).or_else(|rejection| {
            let lifts = self.lifts_for(signup, rejection)?;
            lifts.iter().for_each(|(rule, _)| *self.plan.preview.overrides.entry(*rule).or_default() += 1);
            attempt(&mut self.plan.dry_run, signup, &lifts)
        });
        match outcome.map_err(reasons)? {
            Outcome::Entry { entry, effect: Effect::Created, .. } => {
                self.created.push((entry.id, signup.wait == Some(true)))
            }
            Outcome::Entry { entry, .. } if entry.status == Status::Waiting && signup.wait == Some(false) => {
                return Err(vec![Reason { code: "already_enrolled", fault: Fault::WaitsHere }]);
            }
            _ => {}
        }
        Ok(())
    }

    /// The fewest overrides that get a signup in, or what stands against it even with all that are allowed.
    fn lifts_for(&mut self, signup: &Signup, mut rejection: Rejection) -> Result<Vec<Lift>, Rejection> {
        let mut lifts = Vec::new();
        // Lifting one rule can bring another to light.
        loop {
            let Rejection::Refused(refusals) = &rejection else { return Err(rejection) };
            let broken = |rule: &&Rule| refusals.iter().any(|refusal| refusal.code.rule() == Some(**rule));
            let known = lifts.len();
            for &rule in self.overridable.iter().filter(broken) {
                if lifts.iter().all(|(lifted, _)| *lifted != rule) {
                    lifts.extend(signup.pools.iter().map(|pool| (rule, pool.clone())));
                }
            }
            if lifts.len() == known {
                return Err(rejection);
            }
            match self.trial(signup, &lifts) {
                Ok(_) => break,
                Err(still) => rejection = still,
            }
        }
        // In a bundle, perhaps only the lab is full.
        for spare in lifts.clone().iter().filter(|_| signup.pools.len() > 1) {
            let fewer: Vec<_> = lifts.iter().filter(|lift| *lift != spare).cloned().collect();
            if self.trial(signup, &fewer).is_ok() {
                lifts = fewer;
            }
        }
        Ok(lifts)
    }

    /// An attempt that leaves no trace, so that a row which is refused after all leaves no override behind.
    fn trial(&mut self, signup: &Signup, lifts: &[Lift]) -> Result<Outcome, Rejection> {
        attempt(&mut self.engine.preview(self.plan.dry_run.list(), self.actor), signup, lifts)
    }
}

fn attempt(dry_run: &mut DryRun, signup: &Signup, lifts: &[Lift]) -> Result<Outcome, Rejection> {
    if let Who::Person(person) = signup.who {
        for (rule, pool) in lifts.iter().cloned() {
            let change = AccountChange::Override { rule, pool: Some(pool), note: Some(OVERRIDE_NOTE.into()) };
            // It only lets in an enrollment that they have already.
            dry_run.is_silent = true;
            let lifted = dry_run.attempt(Command::Account { person, change });
            dry_run.is_silent = false;
            lifted?;
        }
    }
    dry_run.attempt(Command::Join(Box::new(signup.clone())))
}

fn reasons(rejection: Rejection) -> Vec<Reason> {
    match rejection {
        Rejection::Refused(refusals) => {
            refusals.into_iter().map(|refusal| Reason { code: refusal.code.as_str(), fault: refusal.fault }).collect()
        }
        other => vec![Reason { code: "invalid", fault: Fault::Text(format!("{other}.")) }],
    }
}
