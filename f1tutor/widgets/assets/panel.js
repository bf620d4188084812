// Shows HTML from Python, reports its buttons, and counts down between Python's readings of the clock.

const ASK_EVERY = 5000;
const PATIENCE = 4000;

function render({ model, el }) {
  el.classList.add("f1-panel");
  let deadline = null;
  let asked = -Infinity;
  let waitingSince = null;

  function draw() {
    const focused = document.activeElement;
    const [inPanel, onScreen] = [el, el.closest(".f1tutor")].map((area) => area?.contains(focused));
    const opened = [...el.querySelectorAll("details")].map((details) => details.open);
    el.innerHTML = model.get("markup");
    el.querySelectorAll("details").forEach((details, i) => (details.open = opened[i] ?? false));
    // Without this, Jupyter takes Enter and the arrow keys for its own shortcuts.
    const controls = [...el.querySelectorAll("button, summary, [data-landing]")];
    for (const control of controls) control.dataset.lmSuppressShortcuts = "true";
    drawClock();
    // The keyboard keeps its place, or else goes to where a new page begins.
    const key = (control) => `${control.dataset.action} ${control.value}`;
    const landing = el.querySelector("[data-landing]");
    if (inPanel) (controls.find((control) => key(control) === key(focused)) ?? landing ?? controls[0])?.focus();
    else if (onScreen) landing?.focus();
  }

  function setClock() {
    const seconds = model.get("seconds");
    deadline = seconds === null ? null : performance.now() + 1000 * seconds;
    waitingSince = null;
    drawClock();
  }

  function drawClock() {
    const face = el.querySelector("[role=timer]");
    if (!face || deadline === null) return;
    const now = performance.now();
    const left = Math.max(0, Math.ceil((deadline - now) / 1000));
    face.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    face.classList.toggle("f1-late", left <= 60);
    el.querySelector(".f1-offline").hidden = waitingSince === null || now - waitingSince < PATIENCE;
    if (now - asked < (left ? ASK_EVERY : 500)) return;
    [asked, waitingSince] = [now, waitingSince ?? now];
    try {
      model.send({ action: "tick", value: "" });
    } catch {
      waitingSince = -Infinity; // the kernel has gone, so the warning need not wait
    }
  }

  el.addEventListener("click", ({ target }) => {
    const button = target.closest("button[data-action]");
    if (button) model.send({ action: button.dataset.action, value: button.value });
  });
  model.on("change:markup", draw);
  model.on("change:seconds", setClock);
  draw();
  setClock();
  const ticking = setInterval(drawClock, 250);
  return () => clearInterval(ticking);
}

export default { render };
