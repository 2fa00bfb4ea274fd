//! What lets the GM in with `--lan`.
//!
//! A browser sends a cookie to every port of a host, so the secret is never put in one. It buys a
//! pass, which works only from the address that bought it.

use std::net::IpAddr;
use std::sync::Mutex;

use firefight_campaign::{Campaign, Error, fresh_token, is_same_token};
use serde::{Deserialize, Serialize};

use crate::shared_service::lock;

const MOST_PASSES: usize = 20;

#[derive(Clone, Serialize, Deserialize)]
struct Pass {
    token: String,
    from: IpAddr,
}

pub(crate) struct Passes {
    pub secret: String,
    /// They are in the campaign too, to outlast a restart.
    issued: Mutex<Vec<Pass>>,
}

impl Passes {
    pub fn load(campaign: &Campaign) -> Result<Self, Error> {
        Ok(Self {
            secret: campaign.gm_secret()?,
            issued: Mutex::new(campaign.stored_setting("passes")?),
        })
    }

    pub fn is_secret(&self, given: &str) -> bool {
        is_same_token(given, &self.secret)
    }

    pub fn admits(&self, token: &str, from: IpAddr) -> bool {
        lock(&self.issued)
            .iter()
            .any(|pass| pass.from == from && is_same_token(&pass.token, token))
    }

    pub fn issue(&self, campaign: &Campaign, from: IpAddr) -> Result<String, Error> {
        let known = lock(&self.issued)
            .iter()
            .find(|pass| pass.from == from)
            .map(|pass| pass.token.clone());
        if let Some(token) = known {
            return Ok(token);
        }
        let token = fresh_token();
        *lock(&self.issued) = campaign.change_setting("passes", |passes: &mut Vec<Pass>| {
            passes.drain(..(passes.len() + 1).saturating_sub(MOST_PASSES));
            passes.push(Pass {
                token: token.clone(),
                from,
            });
            Ok::<_, Error>(passes.clone())
        })?;
        Ok(token)
    }
}
