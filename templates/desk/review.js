/* The review's keys. A control shows its key in a <kbd> whose data-code is the key's place on the
 * keyboard, so it is the same key under any layout. */
(() => {
  "use strict";
  const screen = document.querySelector("main.screen-review");
  if (!screen) return;
  const MAX_OWNERS = 6;
  const search = screen.querySelector("input[name=owner]");
  const owners = [...screen.querySelectorAll(".owners button")];
  const fold = text => text.toLowerCase().replaceAll("ё", "е");
  const chosenOwner = () => screen.querySelector(".owners .chosen");

  function chooseOwner(button) {
    chosenOwner()?.classList.remove("chosen");
    button?.classList.add("chosen");
  }

  /* Nobody is chosen until something is typed, so that a stray Enter names no owner. */
  function findOwners() {
    const words = fold(search.value).split(/\s+/).filter(Boolean);
    const name = button => fold(button.firstChild.textContent);
    const leads = button => Number(name(button).startsWith(words[0]));
    /* The candidates have their own buttons above, and are here only to be searched for. */
    const fits = button => words.length ? words.every(word => name(button).includes(word))
      : !button.matches(".candidate");
    const found = owners.filter(fits)
      .sort((a, b) => leads(b) - leads(a)).slice(0, MAX_OWNERS);
    for (const button of owners) button.hidden = !found.includes(button);
    screen.querySelector(".owners").prepend(...found);
    chooseOwner(words.length ? found[0] : null);
  }

  function moveAmongOwners(step) {
    const shown = [...screen.querySelectorAll(".owners button:not([hidden])")];
    chooseOwner(shown[shown.indexOf(chosenOwner()) + step] ?? chosenOwner());
  }

  /* These two say whether they have used the key. */
  function keyInField(field, key) {
    if (key === "Escape") screen.querySelector("work-view").focus();
    else if (field === search && key === "ArrowDown") moveAmongOwners(1);
    else if (field === search && key === "ArrowUp") moveAmongOwners(-1);
    else if (key !== "Enter") return false;
    else if (field === search && chosenOwner()) chosenOwner().click();
    else field.closest(".typed").querySelector("button").click();
    return true;
  }

  function keyOnPage(code) {
    const control = screen.querySelector(`kbd[data-code="${code}"]`)?.parentElement;
    const field = control?.querySelector("input:not([type=checkbox]), select");
    if (field) field.focus();
    else if (control) control.click();
    /* A digit that chooses nothing begins the answer. */
    else if (code.startsWith("Digit")) screen.querySelector("input[name=read]")?.focus();
    return Boolean(control);
  }

  function onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    const {target} = event;
    const code = event.code.replace("NumpadEnter", "Enter").replace(/^Numpad(?=\d)/, "Digit");
    const isTyping = target.matches(".typed input");
    if (!isTyping && code === "Enter" && target.matches("a, button, summary, select")) return;
    /* A key that is held down must not settle cases that nobody has seen. */
    if (event.repeat && (!isTyping || code === "Enter")) return;
    if (isTyping ? keyInField(target, event.key) : keyOnPage(code)) event.preventDefault();
  }

  /* For a question that takes several options. */
  function toggleOption({target}) {
    const field = screen.querySelector("input[name=read]");
    const listed = new Set(field.value.match(/\d+/g));
    if (!listed.delete(target.dataset.option)) listed.add(target.dataset.option);
    field.value = [...listed].join(", ");
    field.focus();
  }

  /* A double click that began on the last case must not press what is now under the pointer.
   * `detail` counts the clicks of a series, and is 0 for a key. */
  let seriesBeganHere = false;
  function dropStrayClick(event) {
    if (event.detail === 1) seriesBeganHere = true;
    if (event.detail === 0 || seriesBeganHere) return;
    event.preventDefault();
    event.stopPropagation();
  }

  document.addEventListener("click", dropStrayClick, {capture: true});
  document.addEventListener("keydown", onKey);
  for (const option of screen.querySelectorAll("[data-option]"))
    option.addEventListener("click", toggleOption);
  /* So that the up and down arrows scroll the student's page. */
  if (!screen.querySelector("[autofocus]")) screen.querySelector("work-view")?.focus();
  /* After a click, Enter is to accept the reading still. */
  screen.querySelector(".ruling summary")?.addEventListener("click", event => {
    if (event.detail) event.currentTarget.blur();
  });
  if (search) {
    search.addEventListener("input", findOwners);
    findOwners();
  }
})();
