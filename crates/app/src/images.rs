//! A list's logo, icon and share image. Only bitmaps are taken, since an SVG can carry a script.

use aws_lc_rs::digest::{SHA256, digest};
use data_encoding::HEXLOWER;
use imagesize::ImageType;
use seatline_core::{Command, Fault, ImageKind, Invalid, ListId, Rejection, Role};
use seatline_engine::{Engine, Result};

use crate::{Caller, Done, UseCase};

pub const MOST_BYTES: usize = 1 << 20;
/// Of either side. A small file can unpack to more than a phone can hold.
const MOST_PIXELS: usize = 4_096;

pub struct Image {
    pub bytes: Vec<u8>,
    pub content_type: &'static str,
}

fn content_type(bytes: &[u8]) -> Option<&'static str> {
    match imagesize::image_type(bytes).ok()? {
        ImageType::Png => Some("image/png"),
        ImageType::Jpeg => Some("image/jpeg"),
        ImageType::Gif => Some("image/gif"),
        ImageType::Webp => Some("image/webp"),
        _ => None,
    }
}

/// It goes into the image's address.
pub fn version(bytes: &[u8]) -> String {
    HEXLOWER.encode(&digest(&SHA256, bytes).as_ref()[..8])
}

pub fn too_large() -> Invalid {
    Invalid::new("image", format!("must be at most {} MiB", MOST_BYTES >> 20))
}

fn check(bytes: &[u8]) -> Result<(), Invalid> {
    let size = content_type(bytes).and_then(|_| imagesize::blob_size(bytes).ok());
    let size = size.ok_or_else(|| Invalid::new("image", "must be a PNG, JPEG, GIF or WebP file"))?;
    if bytes.len() > MOST_BYTES {
        Err(too_large())
    } else if size.width.max(size.height) > MOST_PIXELS {
        Err(Invalid::new("image", format!("must be at most {MOST_PIXELS} pixels on each side")))
    } else {
        Ok(())
    }
}

impl Caller<'_> {
    /// `None` removes it.
    pub async fn set_image(&self, kind: ImageKind, bytes: Option<Vec<u8>>) -> Result<Done<()>> {
        self.staff_with(Role::Manager)?;
        bytes.as_deref().map_or(Ok(()), check)?;
        let list = self.engine.fresh(self.list).await?;
        if list.settings().archived.is_some() {
            return Err(Rejection::from(Fault::ListArchived).into());
        }
        let version = bytes.as_deref().map(version);
        self.engine.write(move |tx| tx.images().set(list.head().id, kind, bytes.as_deref())).await?;
        self.run(UseCase::plain(Command::SetImage(kind, version))).await
    }
}

pub async fn find(engine: &Engine, list: ListId, kind: ImageKind) -> Result<Option<Image>> {
    let bytes = engine.read(move |tx| tx.images().get(list, kind)).await?;
    Ok(bytes.and_then(|bytes| Some(Image { content_type: content_type(&bytes)?, bytes })))
}
