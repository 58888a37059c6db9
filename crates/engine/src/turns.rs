//! Requests whose senders are told that they are in line when the answer takes a while, and come back for it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use seatline_core::Outcome;
use seatline_store::Digest;
use tokio::sync::{SetOnce, oneshot};

use crate::handle::{Job, answer};
use crate::replay::is_lasting;
use crate::{Decided, Error, ListHandle, Request, Result};

const FIRST_WAIT: Duration = Duration::from_secs(2);
/// Whoever asks again knows already that they are in line.
const LATER_WAIT: Duration = Duration::from_secs(10);
/// After this an answer is still to be had from the database, at the back of the queue.
const KEPT: Duration = Duration::from_secs(60);

#[derive(Default)]
pub(crate) struct Turns(Mutex<Line>);

#[derive(Default)]
struct Line {
    /// By key and fingerprint.
    turns: HashMap<[Digest; 2], Arc<Turn>>,
    arrived: usize,
    answered: usize,
}

struct Turn {
    number: usize,
    outcome: SetOnce<Result<Outcome>>,
}

impl Turns {
    fn line(&self) -> MutexGuard<'_, Line> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl ListHandle {
    /// Like [`submit`](Self::submit), but soon gives [`Error::InLine`] in place of an answer. The request keeps its turn,
    /// and sending it again waits for that same turn. The result has no `changes`.
    pub async fn take_turn(&self, request: Request) -> Result<Decided> {
        let Some(key) = request.idempotency.map(|it| [it.key, it.fingerprint]) else {
            return self.submit(request).await;
        };
        let (turn, listening) = self.turn_of(key, request)?;
        let wait = if listening.is_some() { FIRST_WAIT } else { LATER_WAIT };
        let Ok(outcome) = tokio::time::timeout(wait, turn.outcome.wait()).await else {
            return Err(Error::InLine { ahead: turn.number.saturating_sub(self.0.turns.line().answered) });
        };
        listening.map(|has_heard| has_heard.send(()));
        Ok(Decided { outcome: outcome.clone()?, list: self.state(), changes: Arc::default() })
    }

    /// A new turn comes with a way to say that its answer was heard, and so need not be kept.
    fn turn_of(&self, key: [Digest; 2], request: Request) -> Result<(Arc<Turn>, Option<oneshot::Sender<()>>)> {
        let mut line = self.0.turns.line();
        if let Some(turn) = line.turns.get(&key) {
            return Ok((turn.clone(), None));
        }
        let ((reply, replied), (has_heard, heard)) = (oneshot::channel(), oneshot::channel());
        self.enqueue(vec![Job { request, reply }])?;
        let turn = Arc::new(Turn { number: line.arrived, outcome: SetOnce::new() });
        line.arrived += 1;
        line.turns.insert(key, turn.clone());
        let (handle, own) = (self.clone(), turn.clone());
        tokio::spawn(async move {
            let outcome = answer(replied).await.map(|decided| decided.outcome);
            let is_lasting = match &outcome {
                Ok(_) => true,
                Err(Error::Rejected(rejection)) => is_lasting(rejection),
                Err(_) => false,
            };
            handle.0.turns.line().answered += 1;
            if !is_lasting {
                handle.0.turns.line().turns.remove(&key);
            }
            let _ = own.outcome.set(outcome);
            if is_lasting {
                if heard.await.is_err() {
                    tokio::time::sleep(KEPT).await;
                }
                handle.0.turns.line().turns.remove(&key);
            }
        });
        Ok((turn, Some(has_heard)))
    }
}
