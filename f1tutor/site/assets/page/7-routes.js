// Shows what the address names: a screen, a kind or a problem. Each problem that comes up gets an
// entry in the browser's history, which holds the card's bookmark.

const OTHER_SCREENS = ["exam", "progress", "checker"];
const CARD_MODES = ["", "practice", "quick"];
const SHORT_WAIT = 900; // milliseconds, within which a repeat visit is usually ready
const views = {}; // each is mounted once, and taken off the page while another is on it
let current = null;

function wanted() {
  try {
    return decodeURIComponent(location.hash.slice(1)).trim();
  } catch {
    return location.hash.slice(1);
  }
}

function route(previews) {
  const name = wanted();
  const screen = OTHER_SCREENS.includes(name) ? name : "practice";
  const isNew = !views[screen];
  current = views[screen] ??= { screen, frame: document.createElement("div") };
  byId("f1-stage").replaceChildren(current.frame);
  byId("f1-transfer").hidden = screen !== "progress";
  current.isArriving = true;
  if (isNew) mountView(current, screen === "practice" ? firstCard(name, previews) : [{}, previews[screen]]);
  else if (screen === "practice") turnCard(current.model, name);
  else if (current.model.get()?.bookmark) current.model.send({ action: "back" });
  else refresh(current);
  dress(name, previews);
}

function refresh(view) {
  follow(view);
  if (view.screen !== "checker") view.model.send({ action: "tick" });
}

function mountView(view, [keywords, preview]) {
  view.model = mountScreen(view.frame, view.screen, keywords, { preview, shown: (state) => follow(view, state) });
}

// The card's arguments, and the preview of just that card if there is one.
function firstCard(name, { openings }) {
  const left = takeCard("sessionStorage");
  if (history.state) return [{ bookmark: history.state }, JSON.stringify(left?.bookmark) === JSON.stringify(history.state) && left];
  if (!["", "practice"].includes(name)) return [name === "quick" ? { quick: true } : { kind_or_id: name }];
  const opening = openings[Math.floor(Math.random() * openings.length)];
  const preview = remembered("localStorage", "visited") ? takeCard("localStorage") : opening;
  return preview ? [{ bookmark: preview.bookmark }, preview] : [{}];
}

// A phone reloads a tab that was out of sight for long. The score and solution do not come back.
function keepCardOnShow() {
  const state = byId("f1-unsaved").hidden && views.practice?.model.get();
  keepCard("sessionStorage", state ? { ...state, html: { ...state.html, score: "", solution: "" }, status: "", scroll: null } : null);
}

function turnCard(model, name) {
  const here = model.get()?.bookmark;
  const stays = history.state ? history.state.problem === here?.problem : CARD_MODES.includes(name) && here?.quick === (name === "quick");
  if (stays && !model.get().html.alert) follow(current); // a bad link's alert goes with the link
  else if (history.state) model.send({ action: "resume", value: JSON.stringify(history.state) });
  else if (!CARD_MODES.includes(name)) model.send({ action: "visit", value: name });
  else model.send({ action: "input", values: { kind: "", level: "", ...(name === "quick" && { quick: "on" }) } });
}

// Keeps the address on the problem that is on show.
function follow(view, state = view.model.get()) {
  if (view !== current || !state) return;
  const { bookmark } = state;
  const address = `#${bookmark ? encodeURI(bookmark.problem) : view.screen}`;
  const isSame = (bookmark?.problem ?? view.screen) === wanted();
  if (!isSame && !view.isArriving) history.pushState(bookmark, "", address);
  else if (JSON.stringify(bookmark) !== JSON.stringify(history.state) || !isSame) history.replaceState(bookmark, "", address);
  view.isArriving = false;
  markMenu(view.screen === "practice" && bookmark?.quick ? "quick" : view.screen);
  byId("f1-awaited").hidden = true;
  const rough = byId("f1-meanwhile").querySelector("textarea");
  byId("f1-meanwhile").hidden = !rough.value && document.activeElement !== rough;
}

function markMenu(name) {
  for (const link of document.querySelectorAll(".f1-masthead nav a")) {
    link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
    if (link.ariaCurrent) document.title = `${link.textContent} · F1 tutor`;
  }
}

// With no preview, the page can still say what is coming, and offer somewhere to work.
function dress(name, { kinds }) {
  if (current.model.get()) return;
  markMenu(name === "quick" ? name : current.screen);
  const [title, summary] = kinds[name.toLowerCase().replace(/-\d.*/, "")] ?? [document.title.split(" · ")[0], ""];
  [title, summary].forEach((text, i) => (byId("f1-awaited").children[i].textContent = text));
  const reveal = () => current.model.get() || (byId("f1-awaited").hidden = byId("f1-meanwhile").hidden = false);
  if (remembered("localStorage", "visited")) setTimeout(reveal, SHORT_WAIT);
  else reveal();
}

// A lesson's entry in the history holds the bookmark of each of its cards.
function mountInLesson(frame, place) {
  const { screen, arguments: given = "{}" } = frame.dataset;
  const key = `${place} ${given}`;
  const kept = () => history.state?.[key];
  function shown({ bookmark }) {
    const isNew = screen === "practice" && JSON.stringify(bookmark) !== JSON.stringify(kept());
    if (isNew) history.replaceState({ ...history.state, [key]: bookmark }, "");
  }
  mountScreen(frame, screen, kept() ? { bookmark: kept() } : JSON.parse(given), { shown });
}

if (byId("f1-stage")) {
  const previews = JSON.parse(byId("f1-previews").textContent);
  addEventListener("popstate", () => route(previews));
  document.addEventListener("visibilitychange", () => document.hidden && keepCardOnShow());
  route(previews);
  runTransfer(byId("f1-transfer"));
}
document.querySelectorAll("[data-screen]").forEach(mountInLesson);
if (!worker) keepOffline();
