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
        "prerequisites", "meetings", "corequisites", "bundle", "restricted_to", "permission_required", "reserved",
        "add_deadline", "drop_deadline", "cancelled", "combines", "cross_listed", "line_capacity", "instructor_emails",
        "credit_step", "repeatable", "linked_to",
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
                spec.corequisites.as_deref(),
                Json::unless_default(&spec.bundle),
                Json::unless_default(&spec.restricted_to),
                spec.permission_required,
                Json::unless_default(&spec.reserved),
                spec.add_deadline,
                spec.drop_deadline,
                spec.cancelled,
                Json::unless_default(&spec.combines),
                Json::unless_default(&spec.cross_listed),
                spec.line_capacity,
                Json::unless_default(&spec.instructor_emails),
                spec.credit_step,
                spec.repeatable,
                Json::unless_default(&spec.linked_to),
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
                    corequisites: row.take()?,
                    bundle: row.json()?,
                    restricted_to: row.json()?,
                    permission_required: row.take()?,
                    reserved: row.json()?,
                    add_deadline: row.take()?,
                    drop_deadline: row.take()?,
                    cancelled: row.take()?,
                    combines: row.json()?,
                    cross_listed: row.json()?,
                    line_capacity: row.take()?,
                    instructor_emails: row.json()?,
                    credit_step: row.take()?,
                    repeatable: row.take()?,
                    linked_to: row.json()?,
                    within: row.take()?,
                },
            })
        })
    }
}
