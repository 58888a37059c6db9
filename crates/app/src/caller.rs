//! The one way in which anybody changes a list.

use std::time::Duration;

use seatline_core::{AccountChange, Action, ActionKind, Actor, Command, List, PersonId, Role};
use seatline_engine::{Engine, Error, Idempotency, Limiter, ListHandle, Request, Result, SignedIn, Surge};

use crate::access::{is_few, is_for_guests, least_role};
use crate::{Done, UseCase};

const WAIT_FOR_BUFFER: Duration = Duration::from_secs(10);

#[derive(Clone, Copy)]
pub enum Identity<'a> {
    /// A member of staff, an API key or the command line, with their role on the list.
    Staff(Actor, Role),
    /// The core itself keeps a student to what is their own.
    Student(&'a SignedIn),
    /// Likewise an instructor to their sections, and an adviser to their advisees.
    Faculty(&'a SignedIn),
    /// A student who is known by a link and has no session, and so may only choose their language.
    LinkedStudent(PersonId),
    /// A stranger, or someone who has followed their link.
    Guest,
}

/// What stands between a server's requests and its writers.
#[derive(Clone, Copy)]
pub struct Guards<'a> {
    pub limiter: &'a Limiter,
    pub surge: Option<&'a Surge>,
}

#[derive(Clone, Copy)]
pub struct Caller<'a> {
    pub engine: &'a Engine,
    pub list: &'a ListHandle,
    pub identity: Identity<'a>,
    pub idempotency: Option<Idempotency>,
    pub guards: Option<Guards<'a>>,
}

impl<'a> Caller<'a> {
    pub fn command_line(engine: &'a Engine, list: &'a ListHandle) -> Self {
        Self {
            engine,
            list,
            identity: Identity::Staff(Actor::CommandLine, Role::Owner),
            idempotency: None,
            guards: None,
        }
    }

    pub async fn run<T>(&self, use_case: UseCase<T>) -> Result<Done<T>> {
        let is_seating =
            matches!(&use_case.command, Command::Entry { action, .. } if action.kind() == ActionKind::Seat);
        let read = use_case.read;
        let decided = self.list.submit(self.admitted(use_case).await?).await?;
        if is_seating {
            Box::pin(self.forgive_seated(&decided)).await;
        }
        Done::read(decided, read)
    }

    /// For someone at a screen, who is told that they are [in line](Error::InLine) if the answer takes a while.
    pub async fn run_in_turn<T>(&self, use_case: UseCase<T>) -> Result<Done<T>> {
        let read = use_case.read;
        Done::read(self.list.take_turn(self.admitted(use_case).await?).await?, read)
    }

    async fn admitted<T>(&self, UseCase { mut command, only_if, is_silent, .. }: UseCase<T>) -> Result<Request> {
        if is_silent {
            self.staff_with(Role::Host)?;
        }
        self.admit(&mut command).await?;
        Ok(Request { only_if, is_silent, ..self.request(command)? })
    }

    /// Each has a result of its own. None is decided unless the caller may ask for all.
    pub async fn run_each<T>(&self, use_cases: Vec<UseCase<T>>) -> Result<Vec<Result<Done<T>>>> {
        let for_so_many = if is_few(use_cases.len()) { Role::Host } else { Role::Manager };
        let roles = use_cases.iter().map(|use_case| least_role(&self.list.state(), &use_case.command));
        let actor = self.staff_with(roles.fold(for_so_many, Role::max))?;
        let step = |UseCase { command, only_if, is_silent, read }| {
            (Request { only_if, is_silent, ..Request::new(actor, command) }, read)
        };
        let (requests, readers): (_, Vec<_>) = use_cases.into_iter().map(step).unzip();
        let results = self.list.submit_steps(requests, self.idempotency).await?;
        Ok(results.into_iter().zip(readers).map(|(decided, read)| Done::read(decided?, read)).collect())
    }

    /// The command as the writer is to get it, if this caller may ask for it.
    pub(crate) fn request(&self, command: Command) -> Result<Request> {
        let is_language = matches!(command, Command::Account { change: AccountChange::ChooseLanguage(_), .. });
        let least = || least_role(&self.list.state(), &command);
        let request = match self.identity {
            Identity::Student(session) => session.request(command, false),
            Identity::Faculty(session) => session.request(command, true),
            Identity::LinkedStudent(person) if is_language => Request::new(Actor::Student(person), command),
            Identity::Guest if is_for_guests(&command) => Request::new(Actor::Guest, command),
            _ => Request::new(self.staff_with(least())?, command),
        };
        Ok(Request { idempotency: self.idempotency, ..request })
    }

    pub(crate) fn staff_with(&self, least: Role) -> Result<Actor> {
        match self.identity {
            Identity::Staff(actor, role) if role >= least => Ok(actor),
            _ => Err(Error::Forbidden(least)),
        }
    }

    /// Counts the command against the list's limits, and keeps a newcomer behind those who are in the surge buffer.
    async fn admit(&self, command: &mut Command) -> Result<()> {
        let Some(guards) = self.guards else { return Ok(()) };
        if let Command::Join(signup) = command {
            // A backend that relays a form gives its visitor's address.
            if signup.details.ip_hash.is_some() {
                self.admit_signup(signup).await?;
            }
            if let Some(surge) = guards.surge_for(&self.list.state()) {
                surge.wait_for_earlier(WAIT_FOR_BUFFER).await?;
            }
        }
        let list = self.list.state();
        let person = match (self.identity, &*command) {
            (Identity::Student(session) | Identity::Faculty(session), command) if !is_signing_in_or_out(command) => {
                Some(session.person)
            }
            (Identity::Guest, Command::Entry { id, action: Action::Edit(_) | Action::SwapForAny { .. }, .. }) => {
                list.entry(*id).map(|entry| entry.person)
            }
            _ => None,
        };
        if let Some(person) = person {
            guards.limiter.admit_student(list.head(), person, self.idempotency).await?;
        }
        Ok(())
    }
}

impl<'a> Guards<'a> {
    /// Only a signup that is answered by a message can be taken before it is decided.
    pub(crate) fn surge_for(self, list: &List) -> Option<&'a Surge> {
        self.surge.filter(|_| list.settings().sends_confirmations())
    }
}

/// No limit may keep anybody from either.
fn is_signing_in_or_out(command: &Command) -> bool {
    use AccountChange::{RevokeSignIns, SignOut, UseSignInLink};
    matches!(command, Command::Account { change: UseSignInLink { .. } | SignOut(_) | RevokeSignIns, .. })
}
