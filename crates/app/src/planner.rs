//! Planning a student's week.

use std::sync::Arc;

use seatline_core::plan::{Plan, Plans, Wishes};
use seatline_core::{CartItem, List, PersonId, PoolId};
use seatline_engine::{Engine, Result};

/// The worst case takes tens of milliseconds, which would hold up other requests on an async thread.
pub async fn plans(engine: &Engine, list: Arc<List>, student: PersonId, wishes: Arc<Wishes>) -> Result<Plans> {
    wishes.check()?;
    let now = engine.now();
    Ok(tokio::task::spawn_blocking(move || list.plan(student, &wishes, now)).await?)
}

/// A plan as a cart takes it.
pub fn cart_items(list: &List, plan: &Plan) -> Vec<CartItem<String>> {
    let code = |pool: PoolId| list.pool(pool).spec.code.clone();
    let named = |it: &CartItem| CartItem {
        pool: code(it.pool),
        wait: it.wait,
        backup: it.backup.map(code),
        credits: it.credits,
    };
    plan.items.iter().map(named).collect()
}
