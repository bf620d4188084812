// A phone's number pad has no stroke, minus or letters, so a row of keys stands just above it.

const isTouch = () => matchMedia("(pointer: coarse)").matches;
const NUMBER_BOX = ".f1-fields [type=text], .f1-choices :is([name=tp], [name=fp], [name=fn], [name=tn])";
let wantsLetters = false;

function askForNumberKeys(el) {
  for (const box of el.querySelectorAll("input[type=text]")) {
    box.setAttribute("autocapitalize", "off");
    box.setAttribute("autocorrect", "off");
    if (isTouch() && box.matches(NUMBER_BOX)) box.inputMode = wantsLetters ? "text" : "decimal";
  }
}

// A new form takes the focus, but a phone's keyboard would then hide the question.
function startAtQuestion(el) {
  if (!isTouch() || !document.activeElement.matches(NUMBER_BOX) || !el.contains(document.activeElement)) return;
  const desk = el.querySelector(".f1-desk");
  desk.tabIndex = -1;
  desk.focus({ preventScroll: true });
}

function runKeys(keys) {
  function place() {
    keys.hidden = !(isTouch() && document.activeElement.matches(NUMBER_BOX));
    // Safari's keyboard covers the foot of the page, where others shorten the page.
    keys.style.top = `${visualViewport.offsetTop + visualViewport.height}px`;
  }

  function uncover() {
    place();
    if (keys.hidden) return;
    // The verdict under a box comes clear too, as far as the box can rise and stay in sight.
    const box = document.activeElement;
    const cover = byId("f1-loading").hidden ? keys : byId("f1-loading"); // which stands on the keys
    const covered = (box.closest(".f1-field") ?? box).getBoundingClientRect().bottom + 8 - cover.getBoundingClientRect().top;
    const rise = Math.min(covered, box.getBoundingClientRect().top - visualViewport.offsetTop);
    if (rise > 0) scrollBy(0, rise);
  }

  function press(key, box) {
    if (!("letters" in key.dataset)) return document.execCommand("insertText", false, key.value);
    key.ariaPressed = wantsLetters = !wantsLetters;
    askForNumberKeys(document);
    // A phone changes its keyboard only as a box gains the focus.
    box.blur();
    box.focus();
  }

  document.addEventListener("focusin", () => setTimeout(uncover));
  document.addEventListener("focusout", () => setTimeout(place));
  visualViewport.addEventListener("resize", uncover);
  visualViewport.addEventListener("scroll", place);
  keys.addEventListener("mousedown", (event) => event.preventDefault()); // the box keeps the focus
  keys.addEventListener("click", ({ target }) => target.matches("button") && press(target, document.activeElement));
}

runKeys(byId("f1-keys"));
