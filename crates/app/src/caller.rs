//! The one way in which staff, keys and students change a list.

use std::time::Duration;

use seatline_core::{Actor, Command, Invitees, Role};
use seatline_engine::{
    Condition, Decided, Error, Idempotency, Invited, Limiter, ListHandle, Request, Result, SignedIn, Surge,
};

use crate::access::{is_few, least_role};

const WAIT_FOR_BUFFER: Duration = Duration::from_secs(10);

#[derive(Clone, Copy)]
pub enum Identity<'a> {
    /// A member of staff or an API key, with their role on the list.
    Staff(Actor, Role),
    /// The core itself keeps a student to what is their own.
    Student(&'a SignedIn),
}

pub struct Caller<'a> {
    pub identity: Identity<'a>,
    pub list: &'a ListHandle,
    pub idempotency: Option<Idempotency>,
    pub limiter: &'a Limiter,
    pub surge: Option<&'a Surge>,
}

impl Caller<'_> {
    pub async fn submit(&self, command: Command) -> Result<Decided> {
        self.submit_if(None, command).await
    }

    pub async fn submit_if(&self, only_if: Option<Condition>, command: Command) -> Result<Decided> {
        let list = self.list.state();
        // Guests who came earlier and are still in the buffer keep their places.
        if let (Command::Join(_), Some(surge)) = (&command, self.surge)
            && list.settings().sends_confirmations()
        {
            surge.wait_for_earlier(WAIT_FOR_BUFFER).await?;
        }
        let request = match self.identity {
            Identity::Staff(..) => Request::new(self.staff_with(least_role(list.head(), &command))?, command),
            Identity::Student(session) => {
                self.limiter.admit_student(list.head(), session.person, self.idempotency).await?;
                session.request(command)
            }
        };
        drop(list);
        self.list.submit(Request { idempotency: self.idempotency, only_if, ..request }).await
    }

    /// Each has a result of its own. None is decided unless the caller may ask for all.
    pub async fn submit_each(&self, commands: Vec<(Option<Condition>, Command)>) -> Result<Vec<Result<Decided>>> {
        let for_so_many = if is_few(commands.len()) { Role::Host } else { Role::Manager };
        let roles = commands.iter().map(|(_, command)| least_role(self.list.state().head(), command));
        let actor = self.staff_with(roles.fold(for_so_many, Role::max))?;
        self.list.submit_each_if(actor, commands, self.idempotency).await
    }

    pub async fn invite(&self, whom: Invitees, note: Option<String>, only_if: Option<Condition>) -> Result<Invited> {
        let least = least_role(self.list.state().head(), &Command::Invite { whom: whom.clone(), note: None });
        self.list.invite_if(only_if, self.staff_with(least)?, whom, note, self.idempotency).await
    }

    fn staff_with(&self, least: Role) -> Result<Actor> {
        match self.identity {
            Identity::Staff(actor, role) if role >= least => Ok(actor),
            _ => Err(Error::Forbidden(least)),
        }
    }
}
