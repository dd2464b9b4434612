/* A list of students follows its filters as they are typed. */
(() => {
  "use strict";

  const filters = document.getElementById("filters");
  if (!filters) return;
  let latest;

  async function refresh() {
    const address = latest = `${location.pathname}?${new URLSearchParams(new FormData(filters))}`;
    const reply = await fetch(address);
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    if (address !== latest) return;
    const found = page.getElementById("found");
    if (!found) {
      location.assign(address);
      return;
    }
    document.getElementById("found").replaceWith(found);
    history.replaceState(null, "", address);
  }

  filters.addEventListener("input", refresh);
  filters.querySelector("button").hidden = true;
})();
