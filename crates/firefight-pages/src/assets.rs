//! The scripts, styles and icon that the pages ask for.

pub struct Asset {
    pub address: &'static str,
    pub media_type: &'static str,
    pub text: &'static str,
}

macro_rules! script {
    ($name:literal) => {
        Asset {
            address: concat!("/", $name),
            media_type: "text/javascript; charset=utf-8",
            text: include_str!(concat!("../assets/", $name)),
        }
    };
}

pub const ASSETS: &[Asset] = &[
    script!("app.js"),
    script!("bar.js"),
    script!("drawing.js"),
    script!("feed.js"),
    script!("morph.js"),
    script!("page.js"),
    script!("sending.js"),
    script!("theme.js"),
    Asset {
        address: "/app.css",
        media_type: "text/css; charset=utf-8",
        text: concat!(
            include_str!("../assets/base.css"),
            include_str!("../assets/controls.css"),
            include_str!("../assets/pages.css"),
            include_str!("../assets/fight.css"),
            include_str!("../assets/panels.css"),
        ),
    },
    Asset {
        address: "/icon.svg",
        media_type: "image/svg+xml",
        text: include_str!("../assets/icon.svg"),
    },
];
