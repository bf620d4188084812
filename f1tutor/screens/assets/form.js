// Sends a form's text inside each event, and shows the notes beside its fields.

const values = (form) => Object.fromEntries(new FormData(form));
const entry = (row) => row?.querySelector(":checked") ?? row?.querySelector("input");
const focusedRow = (form) => (form.contains(document.activeElement) ? document.activeElement.closest(".f1-fields > .f1-field") : null);

function drawNotes(form, { label, notes, status }) {
  const now = values(form);
  let [hinted, isNews] = [null, false];
  for (const row of form.querySelectorAll(".f1-field")) {
    const { typed = "", status = "", message = "", html = "" } = notes[row.dataset.name] ?? {};
    const [feedback, hints] = row.querySelectorAll(".f1-feedback, .f1-hints");
    const current = typed === (now[row.dataset.name] ?? "");
    row.dataset.status = current ? status : "";
    feedback.classList.toggle("f1-stale", !current);
    // An edited answer keeps its advice on show, but never a stale "Correct".
    const text = current || !["correct", "blank"].includes(status) ? message : "";
    isNews ||= text !== "" && feedback.textContent !== text;
    if (feedback.textContent !== text) feedback.textContent = text;
    feedback.classList.toggle("f1-brief", text.length < 10);
    if (fill(hints, html) && html) {
      const cutOff = (maths) => maths.scrollWidth > maths.clientWidth + 1;
      if ([...hints.querySelectorAll(".f1-maths")].some(cutOff)) row.classList.add("f1-broad");
      hinted = row;
    }
  }
  const summary = form.querySelector(".f1-status");
  if (summary.textContent !== status) summary.textContent = status;
  form.ariaLabel = label;
  // A verdict lengthens its row, and pushes down those below it.
  (hinted ?? (isNews ? focusedRow(form) : null))?.scrollIntoView({ block: "nearest" });
}

// The first row after this one, and round from the top, that is empty or marked as less than right.
function nextOpen(row) {
  const rows = [...row.parentElement.children];
  const [place, now] = [rows.indexOf(row), values(row.closest("form"))];
  const isOpen = ({ dataset }) => (dataset.status ? dataset.status !== "correct" : !now[dataset.name]);
  return [...rows.slice(place + 1), ...rows.slice(0, place)].find(isOpen);
}

// A check moves on at once, as keys typed ahead of a slow verdict would spoil the answer.
// Any verdict but "correct" comes back to the box, unless the student has gone on by then.
function runOnward(model, form) {
  let awaited = null; // the row whose verdict will settle the focus

  function enter(row, isFresh) {
    if (!row || row === focusedRow(form)) return;
    entry(row).focus({ preventScroll: true });
    if (isFresh) entry(row).select(); // as Tab does
  }

  function moveOn() {
    const row = focusedRow(form);
    if (!row || !values(form)[row.dataset.name]) return;
    if (["", "correct"].includes(row.dataset.status)) enter(nextOpen(row), true);
    if (row.dataset.status) focusedRow(form).scrollIntoView({ block: "nearest" });
    else awaited = row;
  }

  function settle() {
    const row = awaited;
    if (!row?.isConnected || !row.dataset.status) return;
    awaited = null;
    const next = row.dataset.status === "correct" && nextOpen(row);
    enter(next || row, Boolean(next));
    for (const shown of [row, next]) if (shown) shown.scrollIntoView({ block: "nearest" });
  }

  for (const type of ["input", "focusout", "pointerdown"]) form.addEventListener(type, () => (awaited = null));
  model.on("change:state", settle);
  return moveOn;
}

function sendForm(model, action, form) {
  const focused = document.activeElement;
  const field = (form.contains(focused) && focused.name) || null;
  model.send({ action, sheet: model.get("state").sheet, values: values(form), field });
}

function runForms(model, el) {
  const answers = el.querySelector(".f1-form");
  const draw = () => drawNotes(answers, model.get("state"));
  const send = (action, form) => sendForm(model, action, form);

  // A reloaded page gets back the text that was last marked.
  for (const [name, { typed }] of Object.entries(model.get("state").notes)) answers.elements.namedItem(name).value = typed;
  model.on("change:state", draw);
  draw();
  answers.addEventListener("input", draw);
  const moveOn = runOnward(model, answers);
  // A click on Check or Hint takes no focus, as each acts on the box that the student is in.
  answers.addEventListener("mousedown", (event) => {
    const isInBox = document.activeElement.matches("input") && answers.contains(document.activeElement);
    if (isInBox && event.target.matches("[data-action=check], [data-action=hint]")) event.preventDefault();
  });
  el.addEventListener("click", ({ target }) => {
    if (target.matches(":is(.f1-form, .f1-opener) button")) send(target.dataset.action, target.form);
    if (target.matches(".f1-form [data-action=check]")) moveOn();
  });
  el.addEventListener("input", ({ target }) => target.closest("[data-live]") && send("input", target.form));
  el.addEventListener("submit", (event) => event.preventDefault());
  // JupyterLab cancels the new line, or the undo, of any key that reaches it.
  el.addEventListener("keydown", (event) => event.target.matches("textarea") && event.stopPropagation());
  // JupyterLab swallows a form's own Enter.
  el.addEventListener("keydown", (event) => {
    const { target } = event;
    if (event.key !== "Enter" || event.isComposing || !target.matches("[type=text], [type=radio]")) return;
    event.preventDefault();
    if (event.repeat) return;
    const button = target.form.querySelector(".f1-primary, [data-action=open]");
    if (!target.closest("[data-live]")) return button.click();
    (entry(target.closest(".f1-field").nextElementSibling) ?? button).focus();
  });
}
