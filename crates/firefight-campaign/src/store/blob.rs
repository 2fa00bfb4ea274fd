//! Values as blobs: JSON, compressed with a checksum.

use std::io::Read;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{CampaignRefusal, Error};

/// The most that one blob may unpack to.
const MOST_MEGABYTES: usize = 64;
const MOST_BYTES: usize = MOST_MEGABYTES << 20;

pub(crate) fn pack(value: &impl Serialize) -> Result<Vec<u8>, Error> {
    let json = serde_json::to_vec(value).expect("it is plain data");
    if json.len() > MOST_BYTES {
        let megabytes = MOST_MEGABYTES;
        return Err(CampaignRefusal::TooMuchToStore { megabytes }.into());
    }
    let packed = zstd::bulk::Compressor::new(1).and_then(|mut compressor| {
        compressor.include_checksum(true)?;
        compressor.compress(&json)
    });
    Ok(packed.expect("bytes pack in memory"))
}

pub(crate) fn unpack<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Error> {
    let mut json = Vec::new();
    let decoder = zstd::Decoder::with_buffer(bytes).map_err(Error::damaged)?;
    decoder
        .take(MOST_BYTES as u64 + 1)
        .read_to_end(&mut json)
        .map_err(Error::damaged)?;
    if json.len() > MOST_BYTES {
        let why = format!("a part of it unpacks past {MOST_MEGABYTES} MB");
        return Err(Error::damaged(why));
    }
    serde_json::from_slice(&json).map_err(Error::damaged)
}
