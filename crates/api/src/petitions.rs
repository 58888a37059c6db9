//! Students' petitions, staff's answers to them, and permission codes.

use axum::http::StatusCode;
use seatline_app::people;
use seatline_core::{
    AccountChange, Credits, Decider, Decision, List, NewPetition, PersonId, Petition, PetitionState, Rule, Time,
};
use seatline_http::Routes;
use seatline_http::body::{Body, Key};
use seatline_http::json::Json;
use seatline_http::problem::{Problem, Result};
use seatline_http::request::Query;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::access::{Access, Staff};
use super::collection::{Collection, Paging};
use super::me::me;
use super::people::{PersonView, view};
use super::{Saved, ids};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(make_petitions, list_own_petitions))
        .routes(routes!(withdraw_petition))
        .routes(routes!(use_permission_code))
        .routes(routes!(list_petitions))
        .routes(routes!(approve_petition))
        .routes(routes!(deny_petition))
}

#[derive(Serialize, ToSchema)]
#[schema(as = Petition)]
struct PetitionView {
    id: String,
    person: String,
    rule: Rule,
    /// The section in which the rule is to be lifted.
    pool: String,
    /// All that the student means to take together.
    pools: Vec<String>,
    enroll: bool,
    note: Option<String>,
    asked_at: Time,
    /// Whose queue it is in. Staff may answer any.
    decider: Decider,
    state: PetitionState,
    reply: Option<String>,
}

impl PetitionView {
    fn new(list: &List, person: PersonId, petition: &Petition) -> Self {
        let Petition { id, rule, pool, wanted, enrolls, note, asked_at, state, reply, .. } = petition.clone();
        let code = |pool| list.pool(pool).spec.code.clone();
        Self {
            id: id.to_string(),
            person: ids::person_text(list, person),
            rule,
            pool: code(pool),
            pools: wanted.into_iter().map(code).collect(),
            enroll: enrolls,
            note,
            asked_at,
            decider: list.student_of(person).map_or(Decider::Registrar, |it| list.decider_of(it, rule, pool).0),
            state,
            reply,
        }
    }

    fn named(list: &List, id: u64) -> Result<Json<Self>> {
        let (person, petition) = list.petition(id).ok_or_else(|| Problem::not_found("petition"))?;
        Ok(Json(Self::new(list, person, petition)))
    }
}

type Petitions = Collection<PetitionView>;

fn own(list: &List, person: PersonId) -> Json<Petitions> {
    let own = list.student_of(person).into_iter().flat_map(|student| &student.account.petitions);
    Collection::of(own.map(|petition| PetitionView::new(list, person, petition)), None)
}

fn id(access: &Access) -> Result<u64> {
    access.item.parse().map_err(|_| Problem::not_found("petition"))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct MakePetitions {
    /// The sections that the student wants together, or wants to drop.
    pools: Vec<String>,
    credits: Option<Credits>,
    /// Once it is approved, take the seats, or else join their line.
    #[serde(default)]
    enroll: bool,
    note: Option<String>,
}

/// Ask for rules to be lifted
///
/// It makes a petition for each rule that stands in the way and that the term's `deciders` name. With none, it is 409.
#[utoipa::path(post, path = "/api/v1/lists/{slug}/me/petitions", tag = "students", request_body = MakePetitions,
    responses((status = 201, description = "All of the student's petitions", body = Collection<PetitionView>)))]
async fn make_petitions(access: Access, body: Result<Body<MakePetitions>>) -> Saved<Petitions> {
    let (person, Body(MakePetitions { pools, credits, enroll, note }, key)) = (me(&access)?, body?);
    let change = AccountChange::Petition(NewPetition { pools, credits, enrolls: enroll, note });
    Ok((StatusCode::CREATED, own(&access.run(people::change_account(person, change), &key).await?.list, person)))
}

/// List the student's petitions
#[utoipa::path(get, path = "/api/v1/lists/{slug}/me/petitions", tag = "students",
    responses((status = 200, description = "Oldest first", body = Collection<PetitionView>)))]
async fn list_own_petitions(access: Access) -> Result<Json<Petitions>> {
    Ok(own(&access.list, me(&access)?))
}

/// Withdraw a petition
#[utoipa::path(post, path = "/api/v1/lists/{slug}/me/petitions/{id}/withdraw", tag = "students",
    responses((status = 200, description = "The petition", body = PetitionView)))]
async fn withdraw_petition(access: Access, key: Key) -> Result<Json<PetitionView>> {
    let (person, id) = (me(&access)?, id(&access)?);
    PetitionView::named(
        &access.run(people::change_account(person, AccountChange::WithdrawPetition(id)), &key).await?.list,
        id,
    )
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct UseCode {
    pool: String,
    code: String,
}

/// Use an instructor's permission code
///
/// It gives the student permission for the section, and enrolls nobody.
#[utoipa::path(post, path = "/api/v1/lists/{slug}/me/permission-codes", tag = "students", request_body = UseCode,
    responses((status = 200, description = "The student", body = PersonView)))]
async fn use_permission_code(access: Access, body: Result<Body<UseCode>>) -> Result<Json<PersonView>> {
    let (person, Body(UseCode { pool, code }, key)) = (me(&access)?, body?);
    let done = access.run(people::change_account(person, AccountChange::UseCode { pool, code }), &key).await?;
    Ok(Json(view(&access, &done.list, person).await?))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Filter {
    state: Option<PetitionState>,
}

/// List the term's petitions
#[utoipa::path(get, path = "/api/v1/lists/{slug}/petitions", tag = "registrar", params(Filter, Paging),
    responses((status = 200, description = "Oldest first", body = Collection<PetitionView>)))]
async fn list_petitions(
    staff: Staff,
    Query(filter): Query<Filter>,
    Query(paging): Query<Paging>,
) -> Result<Json<Petitions>> {
    let (list, page) = (&*staff.list, paging.page::<u64>()?);
    let is_wanted = |it: &Petition| Some(it.id) > page.cursor && filter.state.is_none_or(|state| state == it.state);
    let mut found = Vec::from_iter(list.petitions().filter(|(_, petition)| is_wanted(petition)).take(page.fetch()));
    let next = page.cut(&mut found, |(_, petition)| petition.id);
    Ok(Collection::of(found.into_iter().map(|(person, petition)| PetitionView::new(list, person, petition)), next))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct AnswerPetition {
    /// The student is shown it.
    reply: Option<String>,
}

async fn answer(staff: Staff, approves: bool, Body(body, key): Body<AnswerPetition>) -> Result<Json<PetitionView>> {
    let petition = id(&staff)?;
    let (person, _) = staff.list.petition(petition).ok_or_else(|| Problem::not_found("petition"))?;
    let decision = Decision::Answer { petition, approves, note: body.reply };
    PetitionView::named(&staff.run(people::decide(person, decision), &key).await?.list, petition)
}

/// Approve a petition
///
/// The rule is lifted and the student is told. If they asked for that, they take the seats or join their line.
#[utoipa::path(post, path = "/api/v1/lists/{slug}/petitions/{id}/approve", tag = "registrar", request_body = Option<AnswerPetition>,
    responses((status = 200, description = "The petition", body = PetitionView)))]
async fn approve_petition(staff: Staff, body: Body<AnswerPetition>) -> Result<Json<PetitionView>> {
    answer(staff, true, body).await
}

/// Deny a petition
#[utoipa::path(post, path = "/api/v1/lists/{slug}/petitions/{id}/deny", tag = "registrar", request_body = Option<AnswerPetition>,
    responses((status = 200, description = "The petition", body = PetitionView)))]
async fn deny_petition(staff: Staff, body: Body<AnswerPetition>) -> Result<Json<PetitionView>> {
    answer(staff, false, body).await
}
