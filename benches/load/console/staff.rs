//! An owner, signed in to the console.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use reqwest::header::{COOKIE, REFRESH, SET_COOKIE};
use reqwest::{Client, StatusCode, Url, redirect};

use crate::server::{Server, Site};

pub struct Staff {
    client: Client,
    origin: String,
    cookie: String,
}

pub struct Page {
    pub html: String,
    pub millis: f64,
    pub is_being_prepared: bool,
}

impl Staff {
    pub async fn sign_in(site: &Site, server: &Server) -> Result<Self> {
        let link = site.run(&["staff", "add", "--email", "dana@example.org", "--name", "Dana", "--role", "owner"])?;
        let client = Client::builder().no_proxy().redirect(redirect::Policy::none()).timeout(Duration::from_secs(60));
        let (client, origin) = (client.build()?, format!("http://{}", server.address));
        let request = client.post(format!("{origin}{}", Url::parse(link.trim())?.path()));
        let response = request.form(&[("password", "plum kettle orbit sash")]).send().await?;
        let cookies = response.headers().get_all(SET_COOKIE).iter().filter_map(|cookie| cookie.to_str().ok());
        let session =
            cookies.filter_map(|cookie| cookie.split(';').next()).find(|it| it.starts_with("seatline_staff="));
        Ok(Self { cookie: session.context("setting a password did not sign in")?.to_owned(), client, origin })
    }

    pub async fn load(&self, path: &str) -> Result<Page> {
        let started = Instant::now();
        let response = self.client.get(format!("{}{path}", self.origin)).header(COOKIE, &self.cookie).send().await?;
        ensure!(response.status() == StatusCode::OK, "{path} was answered with {}", response.status());
        let is_being_prepared = response.headers().contains_key(REFRESH);
        let html = response.text().await?;
        Ok(Page { html, millis: started.elapsed().as_secs_f64() * 1_000.0, is_being_prepared })
    }
}
