// What the page keeps by itself: cards to show at once, and what is typed and not yet with Python.

// A browser that refuses storage throws at the mere mention of it.
function remembered(shelf, key, value) {
  try {
    const name = `f1tutor ${ROOT} ${key}`;
    if (value === undefined) return JSON.parse(window[shelf].getItem(name));
    if (value === null) window[shelf].removeItem(name);
    else window[shelf].setItem(name, JSON.stringify(value));
  } catch {
    return null;
  }
}

// A card to show while Python loads: the next visit's first, or the one that this tab had on show.
function keepCard(shelf, state) {
  remembered(shelf, "card", state && { state, edition: document.body.dataset.edition });
}

// It is taken once, so that two tabs do not set the same problem.
function takeCard(shelf) {
  const kept = remembered(shelf, "card");
  keepCard(shelf, null);
  return kept?.edition === document.body.dataset.edition ? kept.state : null;
}

// `name` says which question is on show, or is empty if that form keeps no draft.
function runDrafts(el, name) {
  const form = el.querySelector(".f1-form");
  const live = new Set(); // drafts of forms that send each key, which Python's answer makes stale

  form.addEventListener("input", ({ target }) => {
    if (!name() || !target.closest(".f1-field")) return;
    const draft = remembered("sessionStorage", name());
    remembered("sessionStorage", name(), { ...draft, [target.name]: target.value });
    if (target.closest("[data-live]")) live.add(name());
  });

  function restore() {
    for (const [field, text] of Object.entries((name() && remembered("sessionStorage", name())) || {})) {
      const boxes = [...form.elements].filter((box) => box.name === field);
      const box = boxes.find((box) => box.type !== "radio" || box.value === text);
      if (!box) continue;
      // A written answer may have moved on in another tab. Python then asks which to keep.
      if (form.elements.before && !text.startsWith(box.value)) form.elements.before.value = "";
      if (box.type === "radio") box.checked = true;
      else if (box.value !== text) box.value = text;
      if (box.closest("[data-live]")) box.focus({ preventScroll: true }); // it says which box was edited
      box.dispatchEvent(new Event("input", { bubbles: true }));
    }
  }

  function forgetSaved() {
    for (const draft of live) remembered("sessionStorage", draft, null);
    live.clear();
  }

  return { restore, forgetSaved };
}
