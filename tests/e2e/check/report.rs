//! What a report needs a terminal or a compiler for.

use crate::fixtures::with_main;
use crate::terminal::Terminal;

#[test]
fn colour_and_progress_are_for_terminals() {
    let workspace = with_main("", r#"println!("ok");"#);
    workspace.run("check", &[]).exits(0).omits("\x1b").omits("\r");
    let on_terminal = |no_color| {
        let mut command = workspace.script("check", &[]);
        command.env("NO_COLOR", no_color);
        Terminal::start(command).finish().exits(0)
    };
    on_terminal("").says("\x1b[1;32m1 passed").says("1/1 p");
    on_terminal("1").omits("\x1b[1").says("1 passed");
}
