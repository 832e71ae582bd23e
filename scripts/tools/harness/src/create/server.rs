//! The loopback HTTP server. httparse reads the requests. The sockets are handled here, so that
//! every read has a size limit and a timeout.

use super::companion::Task;
use crate::base::{MB, Wakeup};
use anyhow::{Context, Result};
use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::os::fd::RawFd;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

/// The extension sends to all of these. Editors may hold some.
const PORTS: [u16; 7] = [10043, 10045, 10042, 1327, 4244, 6174, 27121];
const MAX_HEAD: usize = 16 * 1024;
const MAX_BODY: u64 = 16 * MB;
const READ_TIMEOUT: Duration = Duration::from_secs(5);
const EXTENSION_SCHEMES: [&str; 3] =
    ["chrome-extension://", "moz-extension://", "safari-web-extension://"];

/// A problem, or why a request was turned away.
type Delivery = Result<Task, String>;

pub struct Server {
    pub port: u16,
    deliveries: Receiver<Delivery>,
    /// Lets the caller poll for a delivery.
    wakeup: Arc<Wakeup>,
}

struct Refusal {
    status: &'static str,
    reason: String,
}

impl Server {
    /// Without a port, takes the first of the extension's that is free.
    pub fn bind(port: Option<u16>) -> Result<Self> {
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let listener = match port {
            Some(port) => bind(port).with_context(|| {
                format!("cannot listen on port {port}; choose another with --port")
            })?,
            None => PORTS.into_iter().find_map(|port| bind(port).ok()).context(
                "all of the extension's ports are in use; add one in its options and pass --port",
            )?,
        };
        let port = listener.local_addr()?.port();
        let (sender, deliveries) = mpsc::channel();
        let wakeup = Arc::new(Wakeup::new()?);
        let waker = wakeup.clone();
        let deliver = move |delivery| {
            let _ = sender.send(delivery);
            waker.wake();
        };
        thread::spawn(move || accept_for_ever(&listener, &deliver));
        Ok(Self { port, deliveries, wakeup })
    }

    /// Readable when there is something to [`Self::take`].
    pub fn fd(&self) -> RawFd {
        self.wakeup.fd()
    }

    /// What has arrived, without waiting.
    pub fn take(&self) -> Vec<Delivery> {
        self.wakeup.acknowledge();
        self.deliveries.try_iter().collect()
    }
}

/// Browsers open connections that they never use, and the extension waits only 500 ms.
fn accept_for_ever(listener: &TcpListener, deliver: &(dyn Fn(Delivery) + Sync)) {
    thread::scope(|scope| {
        for stream in listener.incoming().flatten() {
            let _ = thread::Builder::new().spawn_scoped(scope, move || serve(&stream, deliver));
        }
    })
}

fn serve(mut stream: &TcpStream, deliver: &dyn Fn(Delivery)) -> io::Result<()> {
    stream.set_read_timeout(Some(READ_TIMEOUT))?;
    if stream.peek(&mut [0])? == 0 {
        return Ok(());
    }
    let task = read_body(stream)
        .and_then(|body| Task::parse(&body).map_err(|cause| bad_request(format!("{cause:#}"))));
    let (status, reason) =
        task.as_ref().map_or_else(|refusal| (refusal.status, &*refusal.reason), |_| ("200 OK", ""));
    let reply = format!(
        "HTTP/1.1 {status}\r\nContent-Type: text/plain\r\nContent-Length: {}\r\nConnection: close\r\n\r\n{reason}",
        reason.len()
    );
    let replied = stream.write_all(reply.as_bytes());
    deliver(task.map_err(|refusal| format!("refused a request: {}", refusal.reason)));
    replied?;
    // Closing on unread data resets the connection, and the client would never see the reply.
    stream.shutdown(Shutdown::Write)?;
    io::copy(&mut stream.take(4 * MAX_BODY), &mut io::sink()).map(drop)
}

fn read_body(mut stream: &TcpStream) -> Result<Vec<u8>, Refusal> {
    let mut buffer = vec![0; MAX_HEAD];
    let mut filled = 0;
    let (head_len, body_len) = loop {
        let read = stream.read(&mut buffer[filled..]).ok().filter(|&read| read > 0);
        filled += read.ok_or(bad_request("its headers are incomplete or too long"))?;
        let mut headers = [httparse::EMPTY_HEADER; 64];
        let mut request = httparse::Request::new(&mut headers);
        let status = request.parse(&buffer[..filled]).map_err(bad_request)?;
        if let httparse::Status::Complete(head_len) = status {
            break (head_len, admit(&request)?);
        }
    };
    let mut body = Vec::new();
    let mut rest = buffer[head_len..filled].chain(stream).take(body_len);
    rest.read_to_end(&mut body).map_err(bad_request)?;
    Ok(body)
}

/// Returns the length of the body, if the request may go on.
fn admit(request: &httparse::Request) -> Result<u64, Refusal> {
    let values = |name: &'static str| {
        let named =
            request.headers.iter().filter(move |header| header.name.eq_ignore_ascii_case(name));
        named.map(|header| String::from_utf8_lossy(header.value))
    };
    let refuse = |status, reason: String| Err(Refusal { status, reason });
    // Any open tab can post to localhost, but its browser always says where the request is from.
    let is_extension =
        |origin: &str| EXTENSION_SCHEMES.iter().any(|scheme| origin.starts_with(scheme));
    if let Some(origin) = values("origin").find(|origin| !is_extension(origin)) {
        return refuse("403 Forbidden", format!("it comes from a web page ({origin:.80})"));
    }
    match values("content-length").next().and_then(|length| length.trim().parse().ok()) {
        _ if request.method != Some("POST") => {
            refuse("405 Method Not Allowed", "it is not a POST".into())
        }
        None => refuse("411 Length Required", "it has no Content-Length".into()),
        Some(length) if length > MAX_BODY => {
            refuse("413 Content Too Large", format!("it is over {} MB", MAX_BODY / MB))
        }
        Some(length) => Ok(length),
    }
}

fn bad_request(reason: impl ToString) -> Refusal {
    Refusal { status: "400 Bad Request", reason: reason.to_string() }
}
