//! The GM's secret and the players' private links. They are kept in the campaign, so they outlast a restart.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::net::IpAddr;

use firefight_campaign::{Campaign, Error};
use subtle::ConstantTimeEq;

fn fresh() -> String {
    format!("{:032x}", rand::random::<u128>())
}

pub(crate) fn same(one: &str, other: &str) -> bool {
    one.as_bytes().ct_eq(other.as_bytes()).into()
}

pub(crate) fn gm_secret(campaign: &Campaign) -> Result<String, Error> {
    campaign.update_setting("secret", |secret| Ok(secret.unwrap_or_else(fresh)))
}

/// Each link's token and whose it is. The shared screen's has no name.
type Links = Vec<(String, String)>;

fn read(stored: Option<String>) -> Links {
    stored.and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default()
}

/// The token of each name, made if need be. With `renew`, their old ones stop working.
pub(crate) fn tokens(campaign: &Campaign, names: &[&str], renew: bool) -> Result<Vec<String>, Error> {
    let of = |links: &Links| {
        names
            .iter()
            .map(|name| links.iter().find(|link| link.1 == *name).map(|link| link.0.clone()))
            .collect::<Option<Vec<_>>>()
    };
    if let Some(known) = of(&read(campaign.setting("links")?)).filter(|_| !renew) {
        return Ok(known);
    }
    let stored = campaign.update_setting("links", |stored| {
        let mut links = read(stored);
        links.retain(|link| !(renew && names.contains(&link.1.as_str())));
        let missing: Links = names
            .iter()
            .filter(|&&name| links.iter().all(|link| link.1 != name))
            .map(|&name| (fresh(), name.into()))
            .collect();
        links.extend(missing);
        Ok(serde_json::json!(links).to_string())
    })?;
    Ok(of(&read(Some(stored))).unwrap_or_default())
}

pub(crate) fn holder(campaign: &Campaign, token: &str) -> Result<Option<String>, Error> {
    Ok(read(campaign.setting("links")?).into_iter().find(|link| same(&link.0, token)).map(|link| link.1))
}

/// Names one question without giving away its place in the journal, which would count a hidden foe's deeds.
pub(crate) fn ticket(campaign: &Campaign) -> Result<impl Fn(i64) -> String + use<>, Error> {
    let secret = campaign.setting("secret")?.map_or_else(|| gm_secret(campaign), Ok)?;
    Ok(move |entry: i64| {
        let mut hasher = DefaultHasher::new();
        (&secret, entry).hash(&mut hasher);
        format!("{:016x}", hasher.finish())
    })
}

/// This machine's addresses on its networks, the likeliest first.
pub(crate) fn addresses() -> Vec<IpAddr> {
    let mut found: Vec<IpAddr> = if_addrs::get_if_addrs()
        .unwrap_or_default()
        .iter()
        .map(if_addrs::Interface::ip)
        .filter(|ip| ip.is_ipv4() && !ip.is_loopback())
        .collect();
    found.sort_by_key(|ip| !ip.to_string().starts_with("192.168."));
    found
}
