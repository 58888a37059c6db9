//! One list's API, as staff call it.

use anyhow::{Context, Result, ensure};
use reqwest::{Client, Method, RequestBuilder};
use serde_json::{Value, json};

use crate::client::between;
use crate::server::{Server, Site};

pub struct Api {
    http: Client,
    url: String,
    key: String,
}

impl Api {
    pub async fn create(site: &Site, server: &Server, slug: &str, preset: &str) -> Result<Self> {
        let (http, key) = (Client::builder().no_proxy().build()?, between(&site.authorization, "Bearer ", '\r')?);
        let lists = Self { http, url: format!("http://{}/api/v1/lists", server.address), key: key.to_owned() };
        lists.post("", json!({"slug": slug, "name": slug, "preset": preset})).await?;
        Ok(Self { url: format!("{}/{slug}", lists.url), ..lists })
    }

    fn request(&self, method: Method, path: &str) -> RequestBuilder {
        self.http.request(method, format!("{}{path}", self.url)).bearer_auth(&self.key)
    }

    pub async fn text(&self, path: &str) -> Result<String> {
        send(self.request(Method::GET, path)).await
    }

    pub async fn get(&self, path: &str) -> Result<Value> {
        Ok(serde_json::from_str(&self.text(path).await?)?)
    }

    pub async fn post(&self, path: &str, body: Value) -> Result<Value> {
        Ok(serde_json::from_str(&send(self.request(Method::POST, path).json(&body)).await?)?)
    }

    pub async fn patch(&self, path: &str, body: Value) -> Result<()> {
        send(self.request(Method::PATCH, path).json(&body)).await.map(drop)
    }

    /// Gives the new entry's id.
    pub async fn add(&self, entry: Value) -> Result<String> {
        Ok(self.post("/entries", entry).await?["id"].as_str().context("no id")?.to_owned())
    }

    pub async fn cancel(&self, entry: &str) -> Result<()> {
        self.post(&format!("/entries/{entry}/cancel"), json!({})).await.map(drop)
    }

    /// Returns once the list has done all that earlier commands left for later batches.
    pub async fn catch_up(&self) -> Result<()> {
        self.patch("", json!({})).await
    }

    pub async fn import(&self, kind: &str, header: &str, rows: impl Iterator<Item = String>) -> Result<Value> {
        let file = rows.fold(format!("{header}\n"), |file, row| file + &row + "\n");
        let request = self.request(Method::POST, &format!("/import?kind={kind}")).header("content-type", "text/csv");
        let report: Value = serde_json::from_str(&send(request.body(file)).await?)?;
        ensure!(report["written"] == true, "the import was refused: {report}");
        Ok(report)
    }

    /// One field of every item of a collection.
    pub async fn all(&self, path: &str, field: &str) -> Result<Vec<String>> {
        let (mut values, mut cursor) = (Vec::new(), json!(""));
        while let Some(from) = cursor.as_str() {
            let mut page = self.get(&format!("{path}limit=1000&cursor={from}")).await?;
            let items = page["items"].as_array().context("no items")?;
            values.extend(items.iter().filter_map(|item| item[field].as_str().map(str::to_owned)));
            cursor = page["next"].take();
        }
        Ok(values)
    }
}

/// A refusal is an error, so it is never counted as work.
async fn send(request: RequestBuilder) -> Result<String> {
    let response = request.send().await?;
    let (status, url) = (response.status(), response.url().clone());
    let body = response.text().await?;
    ensure!(status.is_success(), "{url} answered {status}: {body}");
    Ok(body)
}
