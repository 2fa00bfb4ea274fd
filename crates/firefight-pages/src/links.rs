//! The GM's page of links to the players' screens.

use firefight_campaign::Link;
use maud::{Markup, Render, html};
use qrcode::QrCode;
use qrcode::render::svg;

use crate::controls::hidden;
use crate::figures::picture;
use crate::frame::{Place, gm_page};

pub struct LinksPage {
    pub revision: i64,
    pub site: Site,
    pub links: Vec<Link>,
}

/// Where the players' screens are to be found.
#[derive(Clone, Debug)]
pub struct Site {
    /// What goes before a link's path, such as `http://192.168.1.5:8417`.
    pub origin: String,
    pub reach: Reach,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reach {
    ThisComputer,
    /// Phones are welcome, but there is no network for them.
    NoNetwork,
    Network,
}

impl Render for LinksPage {
    fn render(&self) -> Markup {
        let content = html! {
            h1 { "Players' screens" }
            (how_to_join(self.site.reach))
            p.muted {
                "Players see only a name and a word for each NPC, and nothing of anyone hidden. "
                "A player is asked for rolls once you set them to roll their own dice."
            }
            div.links { @for link in &self.links { (link_panel(&self.site, link)) } }
        };
        gm_page(Place::PLAYERS, self.revision, "page", content)
    }
}

fn how_to_join(reach: Reach) -> Markup {
    html! {
        @match reach {
            Reach::ThisComputer => p.notice {
                "These links work only on this computer, such as on a second monitor. "
                "For phones, start with " code { "firefight serve --lan" } "."
            },
            Reach::NoNetwork => p.notice {
                "This computer is on no network, so these links work only here."
            },
            Reach::Network => p {
                "Each player scans their own code on the same network. "
                "They see their character in full, and answer their own rolls there."
            },
        }
    }
}

fn link_panel(site: &Site, link: &Link) -> Markup {
    let title = if link.name.is_empty() {
        "Shared screen"
    } else {
        &link.name
    };
    let path = format!("/p/{}", link.token);
    let address = format!("{}{path}", site.origin);
    let warning = "The old link will stop working.";
    html! {
        article.panel {
            h2 { (title) }
            @if site.reach != Reach::ThisComputer { (qr_code(&address, title)) }
            p { a.link href=(path) target="_blank" { (address) } }
            form method="post" action="/players/renew" data-confirm=(warning) {
                (hidden("name", &link.name))
                button { "New link" }
            }
        }
    }
}

fn qr_code(address: &str, title: &str) -> Markup {
    let Ok(code) = QrCode::new(address) else {
        return html! {};
    };
    let drawing = code.render::<svg::Color>().build();
    picture(&drawing, &format!("QR code for {title}"), "qr")
}
