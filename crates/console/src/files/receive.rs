//! Taking an upload into the database, a piece at a time, where every node can reach it.

use axum::extract::Request;
use axum::http::header;
use axum::response::{IntoResponse, Redirect, Response};
use multer::{Constraints, Field, Multipart, SizeLimit};
use seatline_app::import::Choices;
use seatline_app::records;
use seatline_app::records::{ImportStage, StoredImport};
use seatline_core::{Invalid, limit};
use seatline_engine::random;
use seatline_http::problem::{Problem, Result};
use seatline_http::request::header_text;
use seatline_http::upload::{PIECE_BYTES, check_declared_size, check_size, patiently};
use seatline_tables::MAX_FILE_BYTES;

use super::job::Job;
use super::{kinds, show_files};
use crate::StaffRequest;
use crate::ui::Answers;

const MOST_UNFINISHED: usize = 5;

pub async fn upload(request: StaffRequest, sent: Request) -> Result<Response> {
    match receive(&request, sent).await {
        Ok(id) => Ok(Redirect::to(&request.at(format!("/files/{id}"))).into_response()),
        Err(problem) => Ok(show_files(request).await?.refused(&Answers::default(), problem)),
    }
}

async fn receive(request: &StaffRequest, sent: Request) -> Result<i64> {
    let no_file = || Problem::from(Invalid::missing("file"));
    let boundary = multer::parse_boundary(header_text(sent.headers(), &header::CONTENT_TYPE)).map_err(|_| no_file())?;
    check_declared_size(sent.body(), PIECE_BYTES)?;
    let most = MAX_FILE_BYTES + PIECE_BYTES as u64;
    let limits = SizeLimit::new().whole_stream(most).per_field(limit::NOTE as u64).for_field("file", most);
    let stream = sent.into_body().into_data_stream();
    let mut form = Multipart::with_constraints(stream, boundary, Constraints::new().size_limit(limits));
    let kinds = kinds(request.head().preset);
    let mut kind = kinds[0].0;
    while let Some(field) = patiently(form.next_field()).await? {
        match field.name() {
            Some("kind") => {
                let word = patiently(field.text()).await?;
                let known = kinds.iter().find(|(kind, _)| kind.as_str() == word);
                kind = known.ok_or_else(|| Invalid::new("kind", "is not something that this list imports"))?.0;
            }
            Some("file") if field.file_name() != Some("") => return keep(request, Choices::of(kind), field).await,
            _ => {}
        }
    }
    Err(no_file())
}

async fn keep(request: &StaffRequest, choices: Choices, file: Field<'_>) -> Result<i64> {
    let (engine, list) = (&request.site.engine, request.head().id);
    let name = file.file_name().and_then(|path| path.rsplit(['/', '\\']).next()).unwrap_or("Upload");
    let import = StoredImport {
        id: i64::from_le_bytes(random()) & i64::MAX,
        list,
        file_name: name.chars().filter(|c| !c.is_control()).take(limit::CODE).collect(),
        stage: ImportStage::Uploading,
        turn: 0,
        choices: serde_json::json!(choices).to_string(),
        findings: None,
        touched_at: engine.now(),
    };
    let (id, new) = (import.id, import.clone());
    let has_room = records::add_upload(engine, new, MOST_UNFINISHED);
    if !has_room.await? {
        return Err(Invalid::new("file", "must wait until the imports under way have ended").into());
    }
    let mut job = Job::new(request, import);
    match store(&mut job, file).await {
        Ok(()) => job.begin(ImportStage::Checking, choices).await.map(|()| id),
        Err(problem) => job.discard().await.and(Err(problem)),
    }
}

async fn store(job: &mut Job, mut file: Field<'_>) -> Result<()> {
    let (mut part, mut number, mut size) = (Vec::new(), 0, 0);
    while let Some(chunk) = patiently(file.chunk()).await? {
        size += chunk.len();
        check_size(size)?;
        part.extend_from_slice(&chunk);
        if part.len() >= PIECE_BYTES {
            job.add_part(number, std::mem::take(&mut part)).await?;
            number += 1;
        }
    }
    job.add_part(number, part).await
}
