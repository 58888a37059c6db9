//! The operator's own look.

use reqwest::Method;
use serde_json::json;

use super::page_of;
use crate::harness::{Fields, List, MailServer, Reply, Site, path_of};

/// The start of a GIF that is 16 pixels high. Each byte of its width is given as a character.
fn gif(width: &str) -> String {
    format!("GIF89a{width}\u{10}\0{}", "\0".repeat(20))
}

fn upload(list: &List, kind: &str, file: String) -> Reply {
    list.send(Method::PUT, &format!("/images/{kind}"), Some(("application/octet-stream", file)))
}

#[test]
fn pages_and_mail_carry_the_operators_images_name_and_links() {
    let smtp = MailServer::start();
    let site = Site::start_with(&["--smtp-url", &smtp.url()]);
    let launch = site.list_with(
        "launch",
        json!({"organisation": "Acme <Labs>", "sender": "hi@acme.example", "reply_to": "help@acme.example",
            "website_url": "https://acme.example/", "privacy_url": "https://acme.example/privacy",
            "referral_url": "https://acme.example/?r={code}"}),
    );
    for kind in ["logo", "icon", "share"] {
        upload(&launch, kind, gif("\u{10}\0")).is(200);
    }
    let ann = launch.add("ann");

    let page = launch.public.get("");
    assert!(page.says("Acme <Labs>").links().contains(&"https://acme.example/privacy".to_owned()));
    let shared =
        page.tags("meta").iter().find(|tag| tag.get("property").as_deref() == Some("og:image")).unwrap().get("content");
    let icon = page.tags("link").iter().find(|tag| tag.get("rel").as_deref() == Some("icon")).unwrap().get("href");
    for path in [path_of(&shared.unwrap()), icon.unwrap(), page.tags("img")[0].get("src").unwrap()] {
        let image = site.guest.get(&path);
        assert_eq!((image.header("content-type"), image.header("x-content-type-options")), ("image/gif", "nosniff"));
    }
    let mail = smtp.accepted(1).remove(0);
    assert!(mail.header("from").contains("Acme <Labs>") && mail.header("from").ends_with("<hi@acme.example>"));
    assert!(mail.header("reply-to").contains("help@acme.example") && mail.contains("/images/logo"));
    launch.mail("ann", "waiting").says(&format!("https://acme.example/?r={}", ann.text("referral_code")));
}

#[test]
fn an_image_is_a_bounded_bitmap_and_a_link_is_a_web_address() {
    let site = Site::start();
    let launch = site.list("launch");

    upload(&launch, "logo", r#"<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>"#.into())
        .blames("image");
    upload(&launch, "logo", gif("\u{1}\u{10}")).blames("image");
    upload(&launch, "logo", gif("\u{10}\0") + &" ".repeat(1 << 20)).is_problem(413, "too_large");
    launch.patch("", json!({"settings": {"website_url": "javascript:alert(1)"}})).blames("settings.website_url");

    launch.public.get("/images/logo").is(404);
}

#[test]
fn the_console_uploads_and_removes_an_image() {
    let site = Site::start();
    let launch = site.list("launch");
    let (dana, logo) = (site.console("Dana", "manager"), page_of(&launch, "/images/logo"));

    dana.upload(&logo, &[("image", "A note")], "none", "").says("a PNG, JPEG, GIF or WebP file");
    dana.upload(&logo, &[("image", &gif("\u{10}\0"))], "none", "").is(303);
    launch.public.get("/images/logo").is(200);

    dana.follow(&format!("{logo}/remove"), &[]);
    launch.public.get("/images/logo").is(404);
    assert!(launch.public.get("").tags("img").is_empty());
}

#[test]
fn a_list_can_be_at_the_sites_root() {
    let site = Site::start();
    let launch = site.list("launch");
    site.guest.get("/").says("Seatline is running");

    launch.set(json!({"at_root": true}));

    let page = site.guest.get("/?source=radio");
    assert_eq!(
        (page.actions().remove(0), page.input("source").get("value").unwrap()),
        (format!("/l/{}/join", launch.slug), "radio".into())
    );
}
