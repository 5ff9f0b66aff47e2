//! `serve` and `connect`, over real sockets on the loopback.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

#[test]
fn a_script_joins_a_server_with_its_code_and_is_heard_there() {
    let folder = tempfile::tempdir().unwrap();
    let tools = |script: &str, name: &str, arguments: &str| {
        std::fs::write(folder.path().join(name), script).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_sightline-tools"));
        command.args(arguments.split(' ')).arg(name).current_dir(&folder);
        command
    };
    let script = "spawn npc_grunt 400 0 0 targetname=g; god 1; expect within 60 threat g == player; wait 2; quit";
    let mut server =
        tools(script, "server.cfg", "serve range --bind 127.0.0.1:0 --code a-b --exec")
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
    let mut lines = BufReader::new(server.stdout.take().unwrap()).lines();
    let line = lines.next().unwrap().unwrap();
    let address = line.split(' ').find(|word| word.starts_with("127.")).unwrap();

    let script = format!(
        "connect {address} AB; setang 0 180; +attack; expect within 20 threat g == player; disconnect"
    );
    let guest = tools(&script, "guest.cfg", "run").output().unwrap();
    assert!(server.wait().unwrap().success() && guest.status.success(), "{guest:?}");
}
