//! Where a room's socket is, and who is asking.

use tungstenite::ClientRequestBuilder;
use tungstenite::client::IntoClientRequest;
use tungstenite::handshake::client::{Request, Response};
use tungstenite::http::header::SET_COOKIE;

/// Where a room's socket is, and who is asking. A URL converts into one.
#[derive(Clone, Debug, Default)]
pub struct Endpoint {
    /// A `ws://` URL. TLS is not supported.
    pub url: String,
    /// The `Cookie` header. Cookies that the server sets are added, so that the member is the same
    /// after a reconnect.
    pub cookie: String,
    /// Any other headers, such as `Authorization`.
    pub headers: Vec<(String, String)>,
}

impl<Url: Into<String>> From<Url> for Endpoint {
    fn from(url: Url) -> Self {
        Self { url: url.into(), ..Self::default() }
    }
}

impl Endpoint {
    pub(crate) fn request(&self) -> tungstenite::Result<Request> {
        let mut request = ClientRequestBuilder::new(self.url.parse()?);
        if !self.cookie.is_empty() {
            request = request.with_header("cookie", &self.cookie);
        }
        for (name, value) in &self.headers {
            request = request.with_header(name, value);
        }
        request.into_client_request()
    }

    pub(crate) fn keep_cookies(&mut self, response: &Response) {
        let lines = response.headers().get_all(SET_COOKIE).iter().flat_map(|line| line.to_str());
        for new in lines.filter_map(|line| line.split(';').next()) {
            let held = self.cookie.split(';').map(str::trim);
            let others = held.filter(|old| !old.is_empty() && name(old) != name(new));
            self.cookie = Vec::from_iter(others.chain([new])).join("; ");
        }
    }
}

fn name(cookie: &str) -> Option<&str> {
    cookie.split('=').next()
}
