//! Values as blobs: JSON, compressed with a checksum.

use std::cell::RefCell;
use std::io::Read;

use serde::Serialize;
use serde::de::DeserializeOwned;
use zstd::zstd_safe::{DCtx, ResetDirective};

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

fn decompress(bytes: &[u8]) -> std::io::Result<Vec<u8>> {
    thread_local! {
        /// Making one costs more than unpacking a small blob, and a screen reads dozens of those.
        static CONTEXT: RefCell<DCtx<'static>> = RefCell::new(DCtx::create());
    }
    CONTEXT.with_borrow_mut(|context| {
        // The last blob may have been left half read.
        context
            .reset(ResetDirective::SessionOnly)
            .expect("a session can always be reset");
        let mut json = Vec::new();
        let decoder = zstd::Decoder::with_context(bytes, context);
        decoder.take(MOST_BYTES as u64 + 1).read_to_end(&mut json)?;
        Ok(json)
    })
}

pub(crate) fn unpack<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Error> {
    let json = decompress(bytes).map_err(Error::damaged)?;
    if json.len() > MOST_BYTES {
        let why = format!("a part of it unpacks past {MOST_MEGABYTES} MB");
        return Err(Error::damaged(why));
    }
    serde_json::from_slice(&json).map_err(Error::damaged)
}
