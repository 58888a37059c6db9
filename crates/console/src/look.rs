//! Uploading a list's logo, icon and share image.

use askama::Template;
use axum::extract::Request;
use axum::http::header;
use axum::response::Response;
use multer::Multipart;
use seatline_app::images::{MOST_BYTES, too_large};
use seatline_core::{ImageKind, Invalid, Role};
use seatline_http::body::{self, Key};
use seatline_http::problem::{Problem, Result};
use seatline_http::request::{Path, header_text};

use crate::ui::{Answers, Control, Form, Panel, Posted, Screen};
use crate::{Need, Pages, StaffRequest};

/// Room for what a form sends around its file.
const WRAPPING_BYTES: usize = 4_096;

pub(super) fn pages() -> Pages {
    let manager = Need::List(Role::Manager);
    Pages::default()
        .get("/staff/lists/{slug}/images", manager, async |request: StaffRequest| screen(&request))
        .post("/staff/lists/{slug}/images/{kind}", manager, upload)
        .post("/staff/lists/{slug}/images/{kind}/remove", manager, remove)
}

#[derive(Template)]
#[template(ext = "html", source = r#"<img class="sample" src="{{ self.0 }}" alt="{{ self.1 }}, as it is now">"#)]
struct Sample(String, &'static str);

fn screen(request: &StaffRequest) -> Screen {
    let panel = |kind: &ImageKind| {
        let (name, purpose) = match kind {
            ImageKind::Logo => {
                ("Logo", "Above each page and each mail, up to 56 pixels high. It should read on dark and light.")
            }
            ImageKind::Icon => ("Icon", "In the browser's tab. Make it square."),
            ImageKind::Share => {
                ("Share image", "Beside a link to the list that someone shares. 1,200 by 630 pixels suits most sites.")
            }
        };
        let (here, panel) = (request.at(format_args!("/images/{kind}")), Panel::new(name).say(purpose));
        let file = Control::of("file", "image", format!("New {}", name.to_lowercase()));
        let upload =
            Form::post(&here).with([file.attribute("accept", "image/png,image/jpeg,image/gif,image/webp").required()]);
        match request.head().image_path(*kind) {
            Some(path) => (panel.embed(&Sample(path, name)).form(upload.submit("Replace")))
                .form(Form::post(format!("{here}/remove")).or(format!("Remove the {}", name.to_lowercase()), "remove")),
            None => panel.form(upload.submit("Upload")),
        }
    };
    request
        .screen("Images")
        .about("Each is a PNG, JPEG, GIF or WebP file of up to 1 MiB.")
        .panels(ImageKind::ALL.iter().map(panel))
}

async fn file_in(sent: Request) -> Result<Vec<u8>> {
    let no_file = || Problem::from(Invalid::missing("image"));
    let boundary = multer::parse_boundary(header_text(sent.headers(), &header::CONTENT_TYPE)).map_err(|_| no_file())?;
    let (_, bytes) = match body::read_up_to(sent, MOST_BYTES + WRAPPING_BYTES).await {
        Err(problem) if problem.code() == "too_large" => return Err(too_large().into()),
        read => read?,
    };
    let mut form = Multipart::new(axum::body::Body::from(bytes).into_data_stream(), boundary);
    while let Some(field) = form.next_field().await.map_err(|_| no_file())? {
        if field.name() == Some("image") {
            return Ok(field.bytes().await.map_err(|_| no_file())?.into());
        }
    }
    Err(no_file())
}

fn kind_in(path: &Path) -> Result<ImageKind> {
    path.last.parse().map_err(|_| Problem::not_found("kind of image"))
}

async fn upload(request: StaffRequest, path: Path, key: Key, sent: Request) -> Response {
    let saved = async { Ok(request.caller(&key).set_image(kind_in(&path)?, Some(file_in(sent).await?)).await?) };
    match saved.await {
        Ok(_) => request.done(&request.at("/images"), "The image is saved."),
        Err(problem) => screen(&request).refused(&Answers::default(), problem),
    }
}

async fn remove(request: StaffRequest, path: Path, Posted(_, key): Posted) -> Result<Response> {
    request.caller(&key).set_image(kind_in(&path)?, None).await?;
    Ok(request.done(&request.at("/images"), "The image is removed."))
}
