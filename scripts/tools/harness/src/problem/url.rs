//! Takes a problem's address apart, without visiting it.

pub struct Url {
    pub host: String,
    pub path: Vec<String>,
    pub query: String,
    pub fragment: String,
}

impl Url {
    /// Subdomains count too.
    pub fn is_on(&self, host: &str) -> bool {
        self.host.strip_suffix(host).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
    }

    /// The scheme may be left out.
    pub fn parse(text: &str) -> Option<Self> {
        let rest = match text.split_once("://") {
            Some((scheme, rest)) => {
                matches!(&*scheme.to_lowercase(), "http" | "https").then_some(rest)?
            }
            None => text,
        };
        let (rest, fragment) = rest.split_once('#').unwrap_or((rest, ""));
        let (rest, query) = rest.split_once('?').unwrap_or((rest, ""));
        let mut parts = rest.split('/');
        let host = parts.next()?.rsplit('@').next()?.split(':').next()?.to_lowercase();
        let is_label = |label: &str| {
            !label.is_empty() && label.chars().all(|c| c.is_alphanumeric() || c == '-')
        };
        let is_host = (host.contains('.') || text.contains("://")) && host.split('.').all(is_label);
        let path = parts.filter(|part| !part.is_empty()).map(String::from).collect();
        let url = Self { host, path, query: query.into(), fragment: fragment.into() };
        (is_host && !text.contains(char::is_whitespace)).then_some(url)
    }
}
