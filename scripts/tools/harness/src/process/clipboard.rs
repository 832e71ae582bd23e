//! Hands text to the system's clipboard tool. No supervisor here: X11 and Wayland tools leave a
//! child behind on purpose, to serve the text.

use crate::base::system;
use std::fs::{self, File};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const TOOLS: [&[&str]; 5] = [
    &["pbcopy"],
    &["wl-copy"],
    &["xclip", "-selection", "clipboard"],
    &["xsel", "--clipboard", "--input"],
    &["clip.exe"],
];
const PATIENCE: Duration = Duration::from_secs(5);

/// Returns the name of the first tool that took the text.
pub fn copy(text: &str, temporary: &Path) -> Option<&'static str> {
    TOOLS.into_iter().find(|tool| try_tool(tool, text, temporary) == Some(true)).map(|tool| tool[0])
}

fn try_tool(tool: &[&str], text: &str, temporary: &Path) -> Option<bool> {
    let mut command = Command::new(tool[0]);
    if tool[0] == "pbcopy" {
        command.env("LC_ALL", "en_US.UTF-8"); // It decodes by the locale.
    }
    let bytes = match tool[0] {
        // It would read UTF-8 in the console's code page.
        "clip.exe" if !text.is_ascii() => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ => text.as_bytes().to_vec(),
    };
    fs::write(temporary, bytes).ok()?;
    command.args(&tool[1..]).stdin(File::open(temporary).ok()?);
    command.stdout(Stdio::null()).stderr(Stdio::null()).process_group(0);
    let mut child = system::spawn(&mut command).ok()?;
    let started = Instant::now();
    while child.try_wait().ok()?.is_none() && started.elapsed() < PATIENCE {
        std::thread::sleep(Duration::from_millis(5));
    }
    let _ = child.kill();
    Some(child.wait().ok()?.success())
}
