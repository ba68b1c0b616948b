// Nobody can scroll the big screen, so a phase that has too much to show is drawn smaller.

const SMALLEST_PERCENT = 60;
const STEP_PERCENT = 4;

/** Keeps `inside` no taller than its parent, whatever is put in it. @param {HTMLElement} inside */
export function keepFitting(inside) {
  const fit = () => {
    for (let percent = 100; percent >= SMALLEST_PERCENT; percent -= STEP_PERCENT) {
      document.documentElement.style.setProperty("--fit", String(percent / 100));
      if (inside.offsetHeight <= (inside.parentElement?.clientHeight ?? 0) + 1) return;
    }
  };
  new MutationObserver(fit).observe(inside, {
    childList: true,
    characterData: true,
    subtree: true,
  });
  fit();
}
