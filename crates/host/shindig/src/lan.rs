//! Which of this machine's addresses the phones beside it can reach.

use std::net::{IpAddr, Ipv4Addr, UdpSocket};

use if_addrs::IfAddr;

/// How the names of VPNs' interfaces begin.
const TUNNELS: [&str; 9] =
    ["tun", "tap", "utun", "wg", "ppp", "ipsec", "tailscale", "zt", "nordlynx"];

/// One address of one interface.
struct Candidate {
    name: String,
    ip: Ipv4Addr,
    prefix_length: u8,
}

impl Candidate {
    fn is_tunnel(&self) -> bool {
        let name = self.name.to_lowercase();
        let has_no_neighbours = self.prefix_length >= 30;
        has_no_neighbours || name.contains("vpn") || TUNNELS.iter().any(|it| name.starts_with(it))
    }

    /// A machine gives itself the first address of a network that it has made for its own
    /// containers or virtual machines.
    fn is_on_an_ordinary_network(&self) -> bool {
        self.ip.is_private() && !self.is_tunnel() && self.ip.octets()[3] != 1
    }
}

pub(crate) fn address() -> Option<Ipv4Addr> {
    let interfaces = if_addrs::get_if_addrs().ok()?.into_iter();
    let candidates = interfaces.filter_map(|interface| match interface.addr {
        IfAddr::V4(v4) => {
            Some(Candidate { name: interface.name, ip: v4.ip, prefix_length: v4.prefixlen })
        }
        IfAddr::V6(_) => None,
    });
    choose(candidates, on_the_default_route())
}

/// Connecting a UDP socket only looks up a route, and sends nothing. The address is one that is
/// reserved for documentation, so no network has a route of its own to it.
fn on_the_default_route() -> Option<IpAddr> {
    let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).ok()?;
    socket.connect((Ipv4Addr::new(203, 0, 113, 1), 9)).ok()?;
    Some(socket.local_addr().ok()?.ip())
}

fn choose(all: impl Iterator<Item = Candidate>, routed: Option<IpAddr>) -> Option<Ipv4Addr> {
    let usable = all.filter(|one| !one.ip.is_loopback() && !one.ip.is_link_local());
    let best = usable.min_by_key(|one| {
        let is_routed = routed == Some(one.ip.into());
        let merits = [
            is_routed && !one.is_tunnel(),
            one.is_on_an_ordinary_network(),
            is_routed,
            !one.is_tunnel(),
            one.ip.is_private(),
            // Home routers hand out these; the other private ranges are more often virtual.
            one.ip.octets()[0] == 192,
            one.ip.octets()[0] == 10,
        ];
        std::cmp::Reverse(merits)
    });
    best.map(|one| one.ip)
}

#[cfg(test)]
mod tests {
    use super::*;

    type Interface = (&'static str, [u8; 4], u8);

    const LOOPBACK: Interface = ("lo", [127, 0, 0, 1], 8);
    const UNCONFIGURED: Interface = ("eth1", [169, 254, 3, 4], 16);
    const WIFI: Interface = ("wlan0", [10, 0, 0, 23], 24);
    const CAMPUS: Interface = ("eth0", [198, 51, 100, 7], 24);
    const VIRTUAL_BOX: Interface = ("Ethernet 2", [192, 168, 56, 1], 24);
    const VIRTUAL_GUEST: Interface = ("enp0s8", [192, 168, 56, 101], 24);
    const DOCKER: Interface = ("docker0", [172, 17, 0, 1], 16);
    const OPEN_VPN: Interface = ("tun0", [192, 168, 200, 6], 24);
    const WIRE_GUARD: Interface = ("office", [192, 168, 9, 2], 32);

    #[test]
    fn the_default_route_wins_unless_it_is_a_tunnel_beside_an_ordinary_network() {
        let cases: [(&[Interface], _, _); 9] = [
            (&[VIRTUAL_BOX, WIFI], Some(WIFI), Some(WIFI)),
            (&[VIRTUAL_GUEST, WIFI], Some(WIFI), Some(WIFI)),
            (&[DOCKER, CAMPUS], Some(CAMPUS), Some(CAMPUS)),
            (&[OPEN_VPN, VIRTUAL_BOX, WIFI], Some(OPEN_VPN), Some(WIFI)),
            (&[WIRE_GUARD, WIFI], Some(WIRE_GUARD), Some(WIFI)),
            (&[DOCKER, OPEN_VPN], Some(OPEN_VPN), Some(OPEN_VPN)),
            (&[VIRTUAL_BOX, OPEN_VPN, WIFI], None, Some(WIFI)),
            (&[DOCKER, VIRTUAL_BOX], None, Some(VIRTUAL_BOX)),
            (&[LOOPBACK, UNCONFIGURED], Some(UNCONFIGURED), None),
        ];
        for (all, routed, expected) in cases {
            let candidates = all.iter().map(|&(name, ip, prefix_length)| Candidate {
                name: name.into(),
                ip: ip.into(),
                prefix_length,
            });
            let chosen = choose(candidates, routed.map(|(_, ip, _)| ip.into()));
            assert_eq!(chosen, expected.map(|(_, ip, _)| ip.into()), "{all:?}");
        }
    }
}
