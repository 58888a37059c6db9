//! Percent-encoding.

/// Text as one segment of a path or one value of a query. A space is `%20`, since only forms read a plus as one.
pub fn encoded(text: &str) -> String {
    form_urlencoded::byte_serialize(text.as_bytes()).collect::<String>().replace('+', "%20")
}
