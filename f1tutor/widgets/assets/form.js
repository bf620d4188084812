// Moves text between the page and Python. It holds no formula and marks nothing.

function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  // Without this, Jupyter takes letters and arrow keys for its own shortcuts.
  if (element.matches("input, select, button")) element.dataset.lmSuppressShortcuts = "true";
  return element;
}

function control({ name, control, options, value, placeholder }, id) {
  if (control === "text") {
    const typing = { autocomplete: "off", spellcheck: false };
    return make("input", { type: "text", id, name, value, placeholder, ...typing });
  }
  if (control === "select") {
    const choices = options.map(([option, text]) => new Option(text, option, false, option === value));
    return make("select", { id, name }, ...choices);
  }
  const radios = options.map(([option, text]) =>
    make("label", {}, make("input", { type: "radio", name, value: option, checked: option === value }), text),
  );
  const group = make("div", { className: "f1-options", role: "radiogroup" }, ...radios);
  group.classList.toggle("f1-long", options.some(([, text]) => text.length > 30));
  group.setAttribute("aria-labelledby", `${id}-label`);
  return group;
}

function row(field, id) {
  const label = field.control === "radio" ? make("span") : make("label", { htmlFor: id });
  Object.assign(label, { id: `${id}-label`, className: "f1-label", textContent: field.label });
  const input = control(field, id);
  input.setAttribute("aria-describedby", `${id}-feedback`);
  const feedback = make("div", { id: `${id}-feedback`, className: "f1-feedback", ariaLive: "polite" });
  const hints = make("div", { className: "f1-hints", ariaLive: "polite" });
  const element = make("div", { className: `f1-field f1-${field.control}-field` }, label, input, feedback, hints);
  element.dataset.name = field.name;
  return { element, feedback, hints, html: "" };
}

function render({ model, el }) {
  const prefix = `f1-${Math.random().toString(36).slice(2)}`;
  const fields = make("div", { className: "f1-fields" });
  const buttons = make("div", { className: "f1-buttons" });
  const status = make("p", { className: "f1-status", role: "status" });
  const form = make("form", { className: "f1-form", ariaLabel: model.get("label") }, fields, status, buttons);
  el.append(form);
  let rows = new Map();
  let sheet = 0;
  let lastField = null;

  function values() {
    const data = new FormData(form);
    return Object.fromEntries([...rows.keys()].map((name) => [name, data.get(name) ?? ""]));
  }

  function send(action) {
    model.send({ action, sheet, values: values(), field: lastField });
  }

  function drawFields() {
    const focused = form.contains(document.activeElement) ? document.activeElement : null;
    const { number, fields: wanted } = model.get("sheet");
    const notes = model.get("notes");
    // A reloaded page gets back the text that was last marked.
    const restored = (field) => (sheet ? field : { ...field, value: notes[field.name]?.typed ?? field.value });
    rows = new Map(wanted.map((field, i) => [field.name, row(restored(field), `${prefix}-${i}`)]));
    [sheet, lastField] = [number, null];
    fields.replaceChildren(...[...rows.values()].map(({ element }) => element));
    drawNotes();
    if (focused) {
      const same = focused.matches("select") && fields.querySelector(`[name="${CSS.escape(focused.name)}"]`);
      (same || fields.querySelector("input, select"))?.focus({ preventScroll: true });
    }
  }

  function drawNotes() {
    const [notes, now] = [model.get("notes"), values()];
    let hinted = null;
    for (const [name, row] of rows) {
      const { typed = "", status = "", message = "", html = "" } = notes[name] ?? {};
      const current = typed === now[name];
      row.element.dataset.status = current ? status : "";
      row.feedback.classList.toggle("f1-stale", !current);
      // An edited answer keeps its advice on show, but never a stale "Correct".
      const text = current || !["correct", "blank"].includes(status) ? message : "";
      if (row.feedback.textContent !== text) row.feedback.textContent = text;
      row.feedback.classList.toggle("f1-brief", text.length < 10);
      if (row.html !== html) {
        row.hints.innerHTML = row.html = html;
        const cutOff = (maths) => maths.scrollWidth > maths.clientWidth + 1;
        if ([...row.hints.querySelectorAll(".f1-maths")].some(cutOff)) row.element.classList.add("f1-broad");
        if (html) hinted = row.element;
      }
    }
    status.textContent = model.get("status");
    hinted?.scrollIntoView({ block: "nearest" });
  }

  function drawButtons() {
    const focused = buttons.contains(document.activeElement) ? document.activeElement.value : null;
    buttons.replaceChildren(
      ...Object.entries(model.get("buttons")).map(([value, text], i) =>
        make("button", { type: "button", value, className: i ? "" : "f1-primary", onclick: () => send(value) }, text),
      ),
    );
    if (focused) ([...buttons.children].find((button) => button.value === focused) ?? buttons.firstChild)?.focus();
  }

  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("focusin", ({ target }) => (lastField = target.name || lastField));
  form.addEventListener("input", () => {
    drawNotes();
    if (model.get("live")) send("input");
  });
  // JupyterLab swallows a form's own Enter.
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || !event.target.matches("input")) return;
    event.preventDefault();
    if (event.repeat) return;
    if (!model.get("stepwise")) return buttons.firstChild?.click();
    const next = event.target.closest(".f1-field").nextElementSibling;
    (next?.querySelector(":checked") ?? next?.querySelector("input") ?? buttons.firstChild)?.focus();
  });

  const listeners = { sheet: drawFields, notes: drawNotes, status: drawNotes, buttons: drawButtons };
  for (const [trait, draw] of Object.entries(listeners)) model.on(`change:${trait}`, draw);
  drawFields();
  drawButtons();
}

export default { render };
