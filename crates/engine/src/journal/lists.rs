//! The journal's lines about entries and students. They go through the list's writer, as they did the first time, so
//! a seat that an erasure frees goes to the line.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use seatline_core::{
    AccountChange, Action, Actor, Command, Effect, Entry, EntryId, List, ListId, Outcome, PersonId, Rejection, Rule,
    Student,
};
use seatline_store::journal::{Fact, Mark, Row};

use super::Reapplied;
use crate::{Engine, Error, ListHandle, Request, Result};

const ACTOR: Actor = Actor::CommandLine;
const FACTS_PER_STEP: usize = 200;

fn entry_of(fact: &Fact) -> Option<&Row<EntryId>> {
    match fact {
        Fact::EntryErased { entry } | Fact::ContactCorrected { entry } | Fact::Subscribed { entry, .. } => Some(entry),
        _ => None,
    }
}

fn student_of(fact: &Fact) -> Option<&Row<PersonId>> {
    match fact {
        Fact::StudentErased { student } | Fact::SignInsRevoked { student, .. } | Fact::SignInSpent { student, .. } => {
            Some(student)
        }
        _ => None,
    }
}

fn find_student<'a>(list: &'a List, row: &Row<PersonId>) -> Option<&'a Student> {
    list.signer(row.id).filter(|student| Mark::of_student(list.head(), row.id, student) == row.mark)
}

fn acting(id: EntryId, action: Action) -> Command {
    Command::Entry { id, action, note: None }
}

/// Counts the commands that changed something.
async fn submit_all(handle: &ListHandle, commands: Vec<Command>) -> Result<usize> {
    let mut changed = 0;
    for step in commands.chunks(FACTS_PER_STEP) {
        // Each was told of it when it was first done.
        let requests = step.iter().map(|command| Request::silent(ACTOR, command.clone()));
        for decided in handle.submit_steps(requests.collect(), None).await? {
            changed += usize::from(matches!(
                decided?.outcome,
                Outcome::Entry { effect: Effect::Changed, .. } | Outcome::Person { effect: Effect::Changed, .. }
            ));
        }
    }
    Ok(changed)
}

impl Engine {
    pub(super) async fn apply_to_lists(&self, facts: &[Fact], done: &mut Reapplied) -> Result<()> {
        let mut by_list = BTreeMap::<ListId, Vec<&Fact>>::new();
        for fact in facts {
            if let Some(list) = entry_of(fact).map(|row| row.list).or(student_of(fact).map(|row| row.list)) {
                by_list.entry(list).or_default().push(fact);
            }
        }
        for (id, facts) in by_list {
            if self.read(move |tx| tx.version(id)).await?.is_none() {
                continue;
            }
            let handle = self.list_by_id(id).await?;
            for step in facts.chunks(FACTS_PER_STEP) {
                self.apply_to_entries(&handle, step, done).await?;
            }
            self.apply_to_students(&handle, &facts, done).await?;
        }
        Ok(())
    }

    async fn apply_to_entries(&self, handle: &ListHandle, facts: &[&Fact], done: &mut Reapplied) -> Result<()> {
        let ids: BTreeSet<_> = facts.iter().filter_map(|fact| entry_of(fact)).map(|row| row.id).collect();
        let id = handle.state().head().id;
        let (list, entries) = self.read_with(handle, move |tx| tx.entries(id, &Vec::from_iter(ids))).await?;
        let entries: HashMap<_, _> = entries.iter().map(|entry| (Mark::of_entry(list.head(), entry), entry)).collect();
        let (mut erased, mut subscriptions) = (BTreeMap::new(), Vec::new());
        for fact in facts {
            let Some(entry) = entry_of(fact).and_then(|row| entries.get(&row.mark)) else { continue };
            let name = (list.head().slug.clone(), entry.id);
            match fact {
                _ if entry.is_erased() => {}
                Fact::Subscribed { is_subscribed, .. } => {
                    subscriptions.push(acting(entry.id, Action::Subscribe(*is_subscribed)));
                }
                Fact::ContactCorrected { .. } => drop(done.uncorrected.insert(name)),
                _ => {
                    done.uncorrected.remove(&name);
                    erased.insert(entry.id, *entry);
                }
            }
        }
        done.subscriptions += submit_all(handle, subscriptions).await?;
        done.erasures += erased.len();
        erase_again(handle, &Vec::from_iter(erased.into_values())).await
    }

    async fn apply_to_students(&self, handle: &ListHandle, facts: &[&Fact], done: &mut Reapplied) -> Result<()> {
        // Read with the database, since after a rewind the writer may still remember what that has lost.
        let (list, ()) = self.read_with(handle, |_| Ok(())).await?;
        let (mut counts, mut commands, mut erased) = (HashMap::new(), Vec::new(), BTreeSet::new());
        for fact in facts {
            let Some(row) = student_of(fact) else { continue };
            let Some(student) = find_student(&list, row) else { continue };
            let change = |change| Command::Account { person: row.id, change };
            match fact {
                Fact::SignInsRevoked { revocations, .. } => {
                    let count = counts.entry(row.id).or_insert(student.account.revocations);
                    commands.extend((*count..*revocations).map(|_| change(AccountChange::RevokeSignIns)));
                    *count = (*count).max(*revocations);
                }
                Fact::SignInSpent { token, .. } => commands.push(change(AccountChange::SignOut(*token))),
                _ => drop(erased.insert(row.id)),
            }
        }
        done.ended_sign_ins += submit_all(handle, commands).await?;
        for person in erased {
            let entries = self.history(list.head().id, person).await?;
            erase_again(handle, &Vec::from_iter(entries.iter().filter(|entry| !entry.is_erased()))).await?;
            handle.submit(Request::new(ACTOR, Command::Forget(person))).await?;
            done.erasures += 1;
        }
        Ok(())
    }
}

/// An erasure that was made stands, even if a drop deadline has passed since or another seat now depends on it.
async fn erase_again(handle: &ListHandle, entries: &[&Entry]) -> Result<()> {
    if entries.is_empty() {
        return Ok(());
    }
    let commands = entries.iter().map(|entry| acting(entry.id, Action::Erase)).collect();
    for (entry, decided) in entries.iter().zip(handle.submit_each(ACTOR, commands, None).await?) {
        match decided {
            Err(Error::Rejected(Rejection::Refused(_))) => submit_all(handle, forcing(&handle.state(), entry)).await?,
            decided => decided.map(|_| 0)?,
        };
    }
    Ok(())
}

/// Lifts the rules that keep a student in a seat, for as long as erasing it takes.
fn forcing(list: &List, entry: &Entry) -> Vec<Command> {
    let account = list.student_of(entry.person).map(|student| &student.account);
    let rules = [Rule::Deadline, Rule::Corequisite, Rule::Bundle].into_iter();
    let rules = rules.filter(|rule| account.is_some_and(|account| !account.waives(*rule, &[])));
    let change = |change| Command::Account { person: entry.person, change };
    let lifts = rules.clone().map(|rule| change(AccountChange::Override { rule, pool: None, note: None }));
    let withdrawals = rules.map(|rule| change(AccountChange::WithdrawOverride { rule, pool: None, note: None }));
    lifts.chain([acting(entry.id, Action::Erase)]).chain(withdrawals).collect()
}
