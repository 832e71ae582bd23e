//! Plays the browser extension, on loopback.

use jzon::{JsonValue, object};
use std::io::{Read, Write};
use std::net::TcpStream;

/// Where a command has said that it listens.
pub fn address_in(screen: &str) -> String {
    screen.split([' ', ';']).find(|word| word.starts_with("127.0.0.1:")).unwrap().into()
}

/// Returns the reply's status code.
pub fn request(address: &str, text: &str) -> String {
    let mut stream = TcpStream::connect(address).unwrap();
    stream.write_all(text.as_bytes()).unwrap();
    let mut reply = String::new();
    stream.read_to_string(&mut reply).unwrap();
    reply.split(' ').nth(1).unwrap().into()
}

pub fn post(address: &str, origin: &str, body: &str) -> String {
    let head = format!("POST / HTTP/1.1\r\nHost: localhost\r\nOrigin: {origin}");
    request(address, &format!("{head}\r\nContent-Length: {}\r\n\r\n{body}", body.len()))
}

pub fn send(address: &str, problem: &JsonValue) {
    assert_eq!(post(address, "chrome-extension://abc", &problem.dump()), "200");
}

pub fn problem(name: &str, url: &str, batch_size: usize) -> JsonValue {
    object! {
        "name": name, "group": "A contest", "url": url, "timeLimit": 1500, "memoryLimit": 1024,
        "tests": [{ "input": "2\r\n1 2", "output": "3\n" }, { "input": "1\n5\n", "output": "5\n" }],
        "input": { "type": "stdin" }, "output": { "type": "stdout" }, "batch": { "id": "b", "size": batch_size },
    }
}
