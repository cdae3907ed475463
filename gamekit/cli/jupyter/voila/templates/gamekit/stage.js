// Scales the stage to the window, shrinks a column that would overflow, and handles the keys.
(() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const controls = () =>
    all(".gk-controls :is(.noUi-handle, button, select, input, textarea), .gk-index a").filter(
      (node) => node.offsetParent && !node.disabled,
    );

  function scale() {
    const factor = Math.min(innerWidth / 1280, innerHeight / 720);
    document.documentElement.style.setProperty("--gk-scale", factor);
  }

  // A column only gets smaller as a slider moves, so that nothing jumps back and forth.
  // It may grow again for a moment after a menu changes or the demo is reset.
  let mayGrowUntil = 0;
  function shrink() {
    for (const column of all(".gk-stage .gk-controls, .gk-stage .gk-answer")) {
      if (performance.now() < mayGrowUntil) column.style.zoom = column.dataset.zoom = 1;
      let zoom = Number(column.dataset.zoom ?? 1);
      const overflows = () =>
        column.scrollHeight > column.clientHeight + 2 || column.scrollWidth > column.clientWidth + 14;
      while (column.clientHeight > 100 && zoom > 0.4 && overflows()) {
        column.dataset.zoom = zoom -= 0.05;
        column.style.zoom = zoom;
      }
    }
  }

  function onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const active = document.activeElement;
    const list = controls();
    const at = list.indexOf(active);
    const step = (by) => list[at < 0 ? 0 : (at + by + list.length) % list.length]?.focus();
    const keys = { ArrowDown: () => step(1), ArrowUp: () => step(-1), Escape: () => active.blur() };
    if (!active.matches("textarea, input[type=text], input[type=number]")) {
      const reveal = () => document.querySelector(".gk-reveal")?.click();
      const reset = () => document.querySelector(".gk-reset")?.click();
      const sideways = (by) => () => {
        const target = at < 0 ? list[0] : active;
        if (target?.matches(".noUi-handle")) {
          target.focus();
          target.dispatchEvent(new KeyboardEvent("keydown", { key: event.key }));
        } else if (target?.matches("select")) {
          target.focus();
          target.selectedIndex = (target.selectedIndex + by + target.length) % target.length;
          target.dispatchEvent(new Event("change", { bubbles: true }));
        } else step(by);
      };
      Object.assign(keys, { " ": reveal, PageDown: reveal, r: reset, R: reset });
      Object.assign(keys, { ArrowRight: sideways(1), ArrowLeft: sideways(-1) });
      if (active.matches("input[type=checkbox]")) keys.Enter = () => active.click();
    }
    if (!event.isTrusted || !(event.key in keys)) return;
    event.preventDefault();
    event.stopPropagation();
    keys[event.key]();
  }

  let queued = false;
  function soon() {
    if (queued) return;
    queued = true;
    requestAnimationFrame(() => ((queued = false), shrink()));
  }

  scale();
  addEventListener("resize", scale);
  for (const [type, source] of [["change", "select"], ["click", ".gk-reset"]])
    addEventListener(type, (e) => e.target.matches(source) && (mayGrowUntil = performance.now() + 1500), true);
  addEventListener("keydown", onKey, true);
  document.addEventListener("load", soon, true);
  new MutationObserver(soon).observe(document.documentElement, { childList: true, subtree: true });
})();
