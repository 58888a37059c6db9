//! Where webhooks may go. A list's owner chooses the address, and must not be able to aim the server at its own network.

use std::net::{IpAddr, Ipv4Addr};
use std::str::FromStr;
use std::sync::{Arc, LazyLock};

use ipnet::IpNet;
use seatline_core::{Invalid, input, limit};
use url::{Host, Url};

/// This machine, private and shared networks, link-local, documentation, benchmarking, multicast and reserved space;
/// and within IPv6's global space, its protocol assignments (Teredo among them), documentation and 6to4.
static NOT_PUBLIC: LazyLock<Vec<IpNet>> = LazyLock::new(|| {
    "0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 192.0.2.0/24 192.88.99.0/24
     192.168.0.0/16 198.18.0.0/15 198.51.100.0/24 203.0.113.0/24 224.0.0.0/3 2001::/23 2001:db8::/32 2002::/16 3fff::/20"
        .split_whitespace()
        .map(|network| network.parse().expect("a network"))
        .collect()
});

/// `10.1.0.0/16`, or one address.
#[derive(Clone, Copy, Debug)]
pub struct Network(IpNet);

impl FromStr for Network {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let network = text.trim().parse().or_else(|_| text.trim().parse::<IpAddr>().map(IpNet::from));
        network.map(Self).map_err(|_| "must be an address or a network, like 127.0.0.1 or 10.1.0.0/16")
    }
}

/// The public internet, and any networks that the operator adds.
#[derive(Clone, Debug, Default)]
pub struct Reach(Arc<[Network]>);

impl Reach {
    pub fn with(networks: &[Network]) -> Self {
        Self(networks.into())
    }

    pub(super) fn allows(&self, address: IpAddr) -> bool {
        let address = unwrapped(address);
        let is_global = match address {
            IpAddr::V4(_) => true,
            IpAddr::V6(address) => address.segments()[0] >> 13 == 0b001,
        };
        is_global && !NOT_PUBLIC.iter().any(|network| network.contains(&address))
            || self.0.iter().any(|Network(network)| network.contains(&address))
    }

    /// A host's name can point anywhere later, so its addresses are checked as each connection is made.
    pub(super) fn check(&self, text: &str) -> Result<Url, Invalid> {
        let invalid = |message| Invalid::new("url", message);
        input::check_line("url", text, limit::NOTE)?;
        let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let url = url.ok_or_else(|| invalid("must be an http or https address, like https://example.com/hooks"))?;
        if !url.username().is_empty() || url.password().is_some() {
            return Err(invalid("must not hold a name or password; check each request's signature instead"));
        }
        let is_allowed = match url.host() {
            Some(Host::Ipv4(address)) => self.allows(address.into()),
            Some(Host::Ipv6(address)) => self.allows(address.into()),
            _ => true,
        };
        let private = "is a private address, which the server's operator can allow with --webhook-networks";
        if is_allowed { Ok(url) } else { Err(invalid(private)) }
    }
}

/// The IPv4 address that an IPv4-mapped or NAT64 one leads to.
fn unwrapped(address: IpAddr) -> IpAddr {
    match address {
        IpAddr::V6(address) if address.segments()[..6] == [0x64, 0xff9b, 0, 0, 0, 0] => {
            Ipv4Addr::from_bits(address.to_bits() as u32).into()
        }
        other => other.to_canonical(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn allowed<'a>(reach: &Reach, addresses: &'a str) -> Vec<&'a str> {
        addresses.split_whitespace().filter(|address| reach.allows(address.parse().expect("an address"))).collect()
    }

    #[test]
    fn only_public_addresses_are_in_reach_however_the_others_are_spelled() {
        let private = "0.0.0.0 127.0.0.1 127.255.0.9 10.0.0.1 172.16.0.1 172.31.255.255 192.168.1.1 169.254.10.10
            100.64.0.1 198.18.0.1 224.0.0.1 255.255.255.255 :: ::1 fe80::1 fc00::1 fd12::1 fec0::1 ff02::1
            ::ffff:127.0.0.1 ::ffff:10.0.0.1 ::10.0.0.1 ::ffff:0:10.0.0.1 64:ff9b::10.0.0.1 64:ff9b:1::1 2002:a00:1:: 2001::1";
        let public = "11.0.0.1 172.15.255.255 172.32.0.0 100.128.0.1 2a00::1 ::ffff:11.0.0.1 64:ff9b::11.0.0.1";

        assert_eq!(allowed(&Reach::default(), private), [""; 0]);
        assert_eq!(allowed(&Reach::default(), public).join(" "), public);
    }

    #[test]
    fn the_operator_opens_only_the_networks_that_they_name() {
        let reach = Reach::with(&["10.1.0.0/16", "::1"].map(|network| network.parse().expect("a network")));

        let open = allowed(&reach, "10.1.2.3 ::ffff:10.1.2.3 10.2.0.1 127.0.0.1 ::1");

        assert_eq!(open, ["10.1.2.3", "::ffff:10.1.2.3", "::1"]);
    }

    #[test]
    fn an_address_in_a_url_is_checked_in_any_notation() {
        let refused = "http://2130706433/ http://0x7f.1/ http://017700000001/ http://[::ffff:7f00:1]/
            ftp://example.com/ https://ann:pw@example.com/ example.com";
        for url in refused.split_whitespace() {
            assert!(Reach::default().check(url).is_err(), "{url}");
        }
        assert!(Reach::default().check("https://example.com:8443/hooks?a=b").is_ok());
    }
}
