/* A student's work: brings the highlight into view, waits for the pages, zooms and turns them.
 * The zoom, the turns and the place are remembered, since each decision loads the page again. */
(() => {
  "use strict";

  const ZOOM_STEP = 1.25, MIN_ZOOM = 0.4, MAX_ZOOM = 5, POLL_MS = 400;
  const TOOL_KEYS = {
    Equal: "larger", NumpadAdd: "larger", Minus: "smaller", NumpadSubtract: "smaller", KeyR: "turn",
  };
  const SCROLL_KEYS = {ArrowDown: 0.2, ArrowUp: -0.2, PageDown: 0.85, PageUp: -0.85};
  const recall = (name, usual) => Number(sessionStorage.getItem(`work ${name}`) ?? usual);
  const remember = (name, value) => sessionStorage.setItem(`work ${name}`, value);
  const middle = element => {
    const box = element.getBoundingClientRect();
    return {x: box.left + box.width / 2, y: box.top + box.height / 2};
  };

  function turn(figure, quarters) {
    const picture = figure.querySelector("img");
    const turns = (recall(picture.src, 0) + quarters) % 4;
    if (quarters) remember(picture.src, turns);
    const width = picture.naturalWidth || picture.getAttribute("width");
    const height = picture.naturalHeight || picture.getAttribute("height");
    if (!height) return;
    figure.style.setProperty("--turn", `${turns * 90}deg`);
    figure.style.setProperty("--ratio", width / height);
    figure.classList.toggle("sideways", turns % 2 === 1);
  }

  class WorkView extends HTMLElement {
    connectedCallback() {
      this.name = this.querySelector("a[download]")?.href;
      this.style.setProperty("--zoom", recall(`zoom ${this.name}`, 1));
      this.addEventListener("click", ({target, detail}) => {
        this.use(target.dataset.tool, target.closest("section"));
        /* After a click, Enter is still the screen's. */
        if (detail) target.closest("button")?.blur();
      });
      document.addEventListener("keydown", event => this.press(event));
      for (const sign of ["wheel", "pointerdown"])
        this.addEventListener(sign, () => { this.touched = true; }, {passive: true});
      this.addEventListener("scroll", () => this.touched && remember(this.name, this.scrollTop));
      /* A photograph has no size until it has come. */
      this.addEventListener("load", () => this.touched || this.arrange(), true);
      this.arrange();
      this.querySelectorAll("[data-first=pages]").forEach(file => this.fetchPages(file));
    }

    arrange() {
      this.querySelectorAll("figure").forEach(figure => turn(figure, 0));
      const mark = this.querySelector("[data-shown=pages] rect, [data-shown=text] mark");
      if (!mark) {
        this.scrollTop = recall(this.name, 0);
        return;
      }
      this.scrollTop += middle(mark).y - middle(this).y;
      mark.closest(".work-pages, .work-text").scrollLeft += middle(mark).x - middle(this).x;
    }

    async fetchPages(file) {
      const pages = file.querySelector("[data-pending]");
      if (!pages) return;
      const address = pages.dataset.pending;
      delete pages.dataset.pending;
      let html;
      while (this.isConnected && !(html = await (await fetch(address)).text()))
        await new Promise(done => setTimeout(done, POLL_MS));
      if (html) this.showPages(file, html);
    }

    /* The desk wrote `html`, and escaped it as any page. The text gives way to the pages, unless
     * the lecturer has begun to read it. */
    showPages(file, html) {
      const pages = file.querySelector(".work-pages");
      pages.replaceChildren(...new DOMParser().parseFromString(html, "text/html").body.children);
      if (!this.touched && pages.querySelector("figure")) file.dataset.shown = "pages";
      if (file.dataset.shown === "pages") this.arrange();
    }

    zoom(factor) {
      const before = recall(`zoom ${this.name}`, 1);
      const after = Math.min(Math.max(before * factor, MIN_ZOOM), MAX_ZOOM);
      const centre = (this.scrollTop + this.clientHeight / 2) * after / before;
      remember(`zoom ${this.name}`, after);
      this.style.setProperty("--zoom", after);
      this.scrollTop = centre - this.clientHeight / 2;
      for (const pages of this.querySelectorAll(".work-pages"))
        pages.scrollLeft = (pages.scrollWidth - pages.clientWidth) / 2;
    }

    nearest(elements) {
      const distance = element => Math.abs(middle(element).y - middle(this).y);
      return [...elements].sort((a, b) => distance(a) - distance(b))[0];
    }

    press(event) {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.target.matches("input, select, textarea")) return;
      if (!TOOL_KEYS[event.code] && !SCROLL_KEYS[event.code]) return;
      event.preventDefault();
      this.touched = true;
      if (SCROLL_KEYS[event.code]) this.scrollTop += SCROLL_KEYS[event.code] * this.clientHeight;
      else this.use(TOOL_KEYS[event.code], this.nearest(this.children));
    }

    use(tool, file) {
      if (tool === "larger" || tool === "smaller") {
        this.zoom(tool === "larger" ? ZOOM_STEP : 1 / ZOOM_STEP);
      } else if (tool === "turn") {
        const seen = this.nearest(file.querySelectorAll("[data-shown=pages] figure"));
        if (!seen) return;
        turn(seen, 1);
        this.scrollTop += middle(seen).y - middle(this).y;
      } else if (tool) {
        file.dataset.shown = tool;
        this.arrange();
        this.fetchPages(file);
      }
    }
  }

  customElements.define("work-view", WorkView);
})();
