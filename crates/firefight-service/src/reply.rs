//! What the service answers, and what it tells pages that are open.

use firefight_pages::Render;
use serde::Serialize;

#[derive(Debug, PartialEq)]
pub enum Reply {
    /// A page, or a part of one.
    Markup(String),
    Done(Done),
    Completions(Completions),
    File {
        name: &'static str,
        text: String,
    },
}

impl Reply {
    pub(crate) fn drawn(view: impl Render) -> Self {
        Self::Markup(view.render().into_string())
    }
}

/// What the page is to do after a form has been sent.
#[derive(Debug, Default, PartialEq, Serialize)]
pub struct Done {
    /// To show for a moment.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub say: Option<String>,
    /// To show until it is closed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub report: Option<String>,
    /// An address to open.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub go: Option<String>,
    /// The page that the request asked to see next.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<String>,
}

impl Done {
    pub(crate) fn saying(text: impl Into<String>) -> Self {
        Self {
            say: Some(text.into()),
            ..Self::default()
        }
    }

    pub(crate) fn reporting(text: impl Into<String>) -> Self {
        Self {
            report: Some(text.into()),
            ..Self::default()
        }
    }

    pub(crate) fn going_to(address: impl Into<String>) -> Self {
        Self {
            go: Some(address.into()),
            ..Self::default()
        }
    }
}

#[derive(Debug, PartialEq, Serialize)]
pub struct Completions {
    /// The line up to its last word.
    pub before: String,
    /// Each word that could replace that.
    pub words: Vec<String>,
}

/// Names one state of the campaign.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Version {
    pub revision: i64,
    /// Counts the times that the file has been replaced, lost or found again.
    pub file: u64,
}

/// Changes whenever an open page may have something new to show.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pulse {
    pub version: Version,
    /// Counts the changes to the forecast.
    pub forecasts: u64,
    /// Counts the links that have been renewed.
    pub links: u64,
}

/// What the GM's open pages are told.
#[derive(Debug, Serialize)]
pub struct GmNews {
    #[serde(flatten)]
    pub version: Version,
    /// The forecast's panel, once there is one for this version.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub forecast: Option<String>,
}
