//! How a list shows as its operator's own.

use url::Url;

use super::Settings;
use crate::flaw::Flaw;
use crate::input::{Invalid, check_line, limit};
use crate::list::Head;
use crate::word::words;

words! {
    pub enum ImageKind {
        /// Above each page and each mail.
        Logo = "logo",
        /// In the browser's tab.
        Icon = "icon",
        /// Beside a link to the list that is shared.
        Share = "share",
    }
}

pub(super) fn is_web_address(url: &str) -> bool {
    Url::parse(url).is_ok_and(|url| matches!(url.scheme(), "http" | "https")) && !url.contains(char::is_whitespace)
}

impl Settings {
    pub(super) fn check_look(&self) -> Result<(), Invalid> {
        check_line("organisation", self.organisation.as_deref().unwrap_or_default(), limit::LINE)?;
        let links = [
            ("website_url", &self.website_url, "", Flaw::NotAWebAddress),
            ("privacy_url", &self.privacy_url, "", Flaw::NotAWebAddress),
            ("referral_url", &self.referral_url, "{code}", Flaw::NotAReferralUrl),
        ];
        for (field, url, needed, flaw) in links {
            let Some(url) = url else { continue };
            check_line(field, url, limit::NOTE)?;
            if !is_web_address(url) || !url.contains(needed) {
                return Err(Invalid::new(field, flaw));
            }
        }
        Ok(())
    }

    /// With what only its own commands change as it is in `earlier`, whatever was sent.
    #[must_use]
    pub fn keeping_state_of(self, earlier: &Self) -> Self {
        Self { archived: earlier.archived, images: earlier.images.clone(), ..self }
    }
}

impl Head {
    /// Where one of its images is, if it has that. The address changes with the image, so it can be cached for good.
    pub fn image_path(&self, kind: ImageKind) -> Option<String> {
        Some(format!("/l/{}/images/{kind}?v={}", self.slug, self.settings.images.get(&kind)?))
    }
}
