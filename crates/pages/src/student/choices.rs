//! What a student chose on a section's page, and the use case that it comes to.

use std::collections::BTreeMap;

use seatline_app::new_entry::NewEntry;
use seatline_app::{UseCase, entries, people};
use seatline_core::{AccountChange, Action, CartItem, Credits, Entry, EntryId, Invalid, List, Pool};
use serde::Deserialize;

use crate::sign_in::Session;

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Intent {
    #[default]
    Cart,
    Enroll,
    /// Enroll, or else join the line.
    Wait,
    Swap,
    /// Swap now, or else when a seat opens.
    SwapOrWait,
    /// Go on to ask for an exception.
    Ask,
}

#[derive(Default, Deserialize)]
pub struct Choices {
    #[serde(default)]
    pub intent: Intent,
    pub credits: Option<String>,
    pub wait: Option<String>,
    pub backup: Option<String>,
    /// The number of the entry that a swap replaces.
    pub give_up: Option<String>,
    /// `with_0`, `with_1` and so on: a section of each of the course's other components.
    #[serde(flatten)]
    pub with: BTreeMap<String, String>,
}

impl Choices {
    pub fn companions(&self) -> impl Iterator<Item = &String> {
        self.with.iter().filter(|(name, _)| name.starts_with("with_")).map(|(_, code)| code)
    }

    fn credits(&self) -> Result<Option<Credits>, Invalid> {
        let parse = |text: &str| Credits::new(text.trim().replace(',', ".").parse().unwrap_or(f64::NAN));
        self.credits.as_deref().map(parse).transpose().map_err(|message| Invalid::new("credits", message))
    }

    /// The page's section, and those chosen beside it.
    pub fn pools<'a>(&self, list: &'a List, pool: &'a Pool) -> Result<Vec<&'a Pool>, Invalid> {
        let find = |code: &String| {
            list.pool_by_code(code).ok_or_else(|| Invalid::new("with", "is not a section of this term"))
        };
        [Ok(pool)].into_iter().chain(self.companions().map(find)).collect()
    }

    /// Those chosen for the first of these, and the least for the others.
    pub fn credits_with(&self, list: &List, pools: &[&Pool]) -> Result<Option<Credits>, Invalid> {
        let others: Vec<_> = pools[1..].iter().map(|pool| pool.id).collect();
        Ok(self.credits()?.map(|own| [own, *list.credit_range(&others).start()].into_iter().sum()))
    }

    pub fn use_case(&self, session: &Session, pool: &Pool) -> Result<UseCase<()>, Invalid> {
        let (list, person, credits) = (&*session.list, session.person, self.credits()?);
        let wait = self.wait.is_some() || matches!(self.intent, Intent::Wait | Intent::SwapOrWait);
        if self.intent == Intent::Cart {
            let item = CartItem { pool: pool.spec.code.clone(), wait, backup: self.backup.clone(), credits };
            let is_new = |code: &&String| {
                session.student().account.cart.iter().all(|item| list.pool(item.pool).spec.code != **code)
            };
            let others = self.companions().filter(is_new).map(|code| CartItem {
                pool: code.clone(),
                wait,
                backup: None,
                credits: None,
            });
            let change = AccountChange::PutInCart([item].into_iter().chain(others).collect());
            return Ok(people::change_account(person, change).without_value());
        }
        let mut pools = self.pools(list, pool)?;
        let swapped = match self.intent {
            Intent::Swap | Intent::SwapOrWait => {
                let id = self.give_up.as_deref().and_then(|number| EntryId::new(number.parse().ok()?));
                Some(id.ok_or_else(|| Invalid::new("give_up", "must name what to swap out"))?)
            }
            _ => None,
        };
        let old = swapped.and_then(|id| list.entry(id)).filter(|old| old.person == person);
        pools.extend(old.map(|old| kept(list, old, &pools)).unwrap_or_default());
        let credits = self.credits_with(list, &pools)?;
        let (pools, wait) = (pools.iter().map(|pool| pool.spec.code.clone()).collect(), Some(wait));
        let use_case = match swapped {
            Some(id) => entries::act(id, Action::Swap { pools, wait, credits }, None),
            None => {
                let person = Some(session.student().id.to_string());
                let new = NewEntry { person, pools: Some(pools), wait, credits, ..NewEntry::default() };
                entries::add(&session.site.engine, &session.site.links, list, new)?
            }
        };
        Ok(use_case.without_value())
    }
}

/// Changing sections within a course keeps the rest of the bundle. Changing courses gives all of it up.
fn kept<'a>(list: &'a List, old: &Entry, new: &[&Pool]) -> Vec<&'a Pool> {
    let held = || old.pools().iter().map(|pool| list.pool(*pool));
    let is_same_course = held().any(|held| held.spec.course_name() == new[0].spec.course_name());
    let is_replaced = |held: &Pool| new.iter().any(|new| new.id == held.id || new.spec.is_section_beside(&held.spec));
    held().filter(|held| is_same_course && !is_replaced(held)).collect()
}
