// Listens to the server, and keeps the page up with the campaign.
import { draw, offerForecast, refresh } from "./drawing.js";
import { byId, revision, whileBusy } from "./page.js";
import { isSending, outbox } from "./sending.js";

/** The server sends something more often than this, so a longer silence is a dead line. */
const LONGEST_SILENCE_MS = 25000;
const RETRY_MS = 500;

/** What the server last said of the campaign. */
let heard = { revision: -1, file: 0 };
/** Which file the page was drawn from. Another may have any revision. */
let drawnFrom = 0;

/** Redraws if the campaign has moved on, unless something on its way will. */
function catchUp() {
  const isBehind = heard.revision > Number(revision()) || heard.file !== drawnFrom;
  if (!isBehind || isSending() || byId("main").classList.contains("still")) return;
  drawnFrom = heard.file;
  void whileBusy(refresh());
}

outbox.addEventListener("idle", catchUp);

/**
 * A player is sent their screen, and the GM where the campaign has got to.
 * @param {{ html: string } | { revision: number, file: number, forecast?: string }} news
 */
function hear(news) {
  if ("html" in news) return draw(news.html);
  heard = news;
  offerForecast({ revision: news.revision, html: news.forecast ?? "" });
  catchUp();
}

export function connect() {
  const socket = new WebSocket(`ws://${location.host}${document.body.dataset.live}`);
  let silence = 0;
  const cutOff = () => {
    socket.onclose = null;
    socket.onmessage = null;
    socket.close();
    clearTimeout(silence);
    byId("offline").hidden = false;
    setTimeout(connect, RETRY_MS);
  };
  socket.onclose = cutOff;
  socket.onmessage = ({ data }) => {
    byId("offline").toggleAttribute("hidden", true);
    clearTimeout(silence);
    silence = window.setTimeout(cutOff, LONGEST_SILENCE_MS);
    // A heartbeat is empty.
    if (data) hear(JSON.parse(data));
  };
}
