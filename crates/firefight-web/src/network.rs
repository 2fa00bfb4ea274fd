//! This machine's addresses, and a port on them.

use std::io;
use std::net::{IpAddr, Ipv4Addr, TcpListener, TcpStream};
use std::time::Duration;

/// This machine's addresses on its networks, the likeliest first.
pub(crate) fn addresses() -> Vec<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let mut found: Vec<IpAddr> = interfaces
        .iter()
        .map(if_addrs::Interface::ip)
        .filter(|ip| ip.is_ipv4() && !ip.is_loopback())
        .collect();
    found.sort_by_key(|ip| !ip.to_string().starts_with("192.168."));
    found
}

/// Windows and macOS let one program have a port on loopback while another has it on every
/// address, and the GM's browser would then reach the wrong one. So a port that answers is in use,
/// even if it could be bound.
pub(crate) fn listen(host: Ipv4Addr, port: u16) -> io::Result<TcpListener> {
    if port != 0 && answers(port) {
        return Err(io::ErrorKind::AddrInUse.into());
    }
    TcpListener::bind((host, port))
}

fn answers(port: u16) -> bool {
    TcpStream::connect_timeout(
        &(Ipv4Addr::LOCALHOST, port).into(),
        Duration::from_millis(100),
    )
    .is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Linux lets two loopback addresses share a port, as Windows lets loopback and all addresses.
    #[cfg(target_os = "linux")]
    #[test]
    fn a_port_that_answers_on_loopback_is_in_use_on_any_address() {
        let first = listen(Ipv4Addr::LOCALHOST, 0).unwrap();
        let port = first.local_addr().unwrap().port();
        let other_address = Ipv4Addr::new(127, 0, 0, 2);
        assert_eq!(
            listen(other_address, port).unwrap_err().kind(),
            io::ErrorKind::AddrInUse
        );
        assert!(TcpListener::bind((other_address, port)).is_ok());
    }
}
