// How far down each address was scrolled. A browser would go back there before the content had come.

/** The history entry keeps a copy, for a return from another page. @type {Map<string, number>} */
const scrolls = history.state?.scrolls ?? new Map();

const address = () => location.search + location.hash;

export function noteScroll() {
  scrolls.set(address(), scrollY);
  history.replaceState({ scrolls }, "");
}

export function restoreScroll() {
  const top = scrolls.get(address());
  if (top) scrollTo(0, top);
}

history.scrollRestoration = "manual";
addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("a")) noteScroll();
});
