//! `pools`.

use seatline_core::{ListId, Pool, PoolId, PoolSpec};

use super::Only;
use crate::sql::{Conflict, Table, values};
use crate::value::Json;
use crate::{Result, Transaction};

#[rustfmt::skip]
const POOLS: Table = Table {
    name: "pools",
    key_columns: 2,
    columns: &[
        "list_id", "id", "parent_id", "openings", "code", "capacity", "title", "description", "counts", "min_party",
        "max_party", "attributes", "starts_at", "course", "component", "section", "instructor", "credits",
        "prerequisites", "meetings",
    ],
};

impl Transaction<'_> {
    pub(crate) fn put_pools<'a>(&self, list: ListId, pools: impl Iterator<Item = &'a Pool>) -> Result<()> {
        let rows = pools.map(|Pool { id, spec, parent, openings }| {
            values![
                list,
                *id,
                *parent,
                *openings,
                spec.code.as_str(),
                spec.capacity,
                spec.title.as_deref(),
                spec.description.as_deref(),
                spec.counts,
                spec.min_party,
                spec.max_party,
                Json(&spec.attributes),
                spec.starts_at,
                spec.course.as_deref(),
                spec.component.as_deref(),
                spec.section.as_deref(),
                spec.instructor.as_deref(),
                spec.credits.map(Json),
                spec.prerequisites.as_deref(),
                Json(&spec.meetings),
            ]
        });
        self.put(&POOLS, Conflict::Replace, rows)
    }

    pub(crate) fn pools(&self, list: ListId, only: Only<'_, PoolId>) -> Result<Vec<Pool>> {
        let (clause, parameters) = only.clause("pools", list);
        let statement = format!(
            "SELECT {}, parents.code FROM pools
             LEFT JOIN pools AS parents ON parents.list_id = pools.list_id AND parents.id = pools.parent_id
             WHERE {clause} ORDER BY pools.id",
            POOLS.select(1)
        );
        self.all(&statement, &parameters, |row| {
            Ok(Pool {
                id: row.take()?,
                parent: row.take()?,
                openings: row.take()?,
                spec: PoolSpec {
                    code: row.take()?,
                    capacity: row.take()?,
                    title: row.take()?,
                    description: row.take()?,
                    counts: row.take()?,
                    min_party: row.take()?,
                    max_party: row.take()?,
                    attributes: row.json()?,
                    starts_at: row.take()?,
                    course: row.take()?,
                    component: row.take()?,
                    section: row.take()?,
                    instructor: row.take()?,
                    credits: row.json()?,
                    prerequisites: row.take()?,
                    meetings: row.json()?,
                    within: row.take()?,
                },
            })
        })
    }
}
