//! Commands that begin and end a shared game.

use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs};

use engine_core::text;
use engine_net::{Code, DEFAULT_PORT, bind};

use crate::session::{Arguments, Outcome, Reply, Session};

pub fn host(session: &mut Session, arguments: &Arguments) -> Reply {
    let [address, code] = [0, 1].map(|index| arguments.words.get(index).map(String::as_str));
    session.ensure_world()?;
    session.listen(address, code, false)?;
    Ok(Outcome::Done)
}

pub fn connect(session: &mut Session, arguments: &Arguments) -> Reply {
    let (host, code) = (address(&arguments.words[0])?, code(&arguments.words[1])?);
    let own = match host {
        _ if host.ip().is_loopback() => host.ip(),
        SocketAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
        SocketAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
    };
    session.connect(Box::new(bind((own, 0).into())?), host, &code);
    Ok(Outcome::Join)
}

pub fn disconnect(session: &mut Session, _: &Arguments) -> Reply {
    session.disconnect();
    Ok(Outcome::Done)
}

impl Session {
    /// [Hosts](Self::host) on a socket, by default the usual port of every network, and prints the code.
    pub fn listen(
        &mut self,
        at: Option<&str>,
        secret: Option<&str>,
        is_server: bool,
    ) -> Result<(), String> {
        let at = at.map_or(Ok((Ipv4Addr::UNSPECIFIED, DEFAULT_PORT).into()), address)?;
        let code = secret.map_or(Ok(Code::random()), code)?;
        // It may have that very port.
        self.disconnect();
        let failure = |error| format!("cannot host on {at}: {error}");
        let socket = bind(at).map_err(failure)?;
        self.print(format!(
            "hosting on {} with the code {code}",
            socket.local_addr().map_err(failure)?
        ));
        self.host(Box::new(socket), code, is_server);
        Ok(())
    }
}

/// The port may be left out.
fn address(word: &str) -> Result<SocketAddr, String> {
    let found = word.to_socket_addrs().or_else(|_| (word, DEFAULT_PORT).to_socket_addrs());
    let first = found.ok().and_then(|all| all.min_by_key(SocketAddr::is_ipv6));
    first.ok_or_else(|| {
        format!(
            "expected an address such as 192.168.1.20:{DEFAULT_PORT}, found {}",
            text::quote(word)
        )
    })
}

fn code(word: &str) -> Result<Code, String> {
    Code::new(word).ok_or_else(|| "the code is empty".to_owned())
}
