// Setting a duel up, and what a person does on its page.

import { createDatabase } from "./duel-database.mjs";
import { joinDuel, Mirror, openDuel, Player } from "./duel-player.mjs";
import { button, setUp, startServer, waitForPhase } from "./harness.mjs";
import { until } from "./wait.mjs";

/**
 * A server on a database of its own, with three accounts that the operator has issued and that are
 * signed in. With `browser`, it also has the devices of `setUp`.
 */
export async function setUpDuel(t, { kind, browser = false, args } = {}) {
  const database = await createDatabase(t, kind);
  const accounts = await database.duel("issue", "--count", "3");
  const options = { args, env: { SHINDIG_DATABASE: database.served } };
  const world = browser ? await setUp(t, options) : { server: await startServer(t, options) };
  const players = accounts.map((account) => new Player(world.server, account).signIn());
  const [ana, bo, cy] = await Promise.all(players);
  return { ...world, database, ana, bo, cy };
}

/** As `setUpDuel`, with Ana and Bo in a room. */
export async function seatedDuel(t, options) {
  const world = await setUpDuel(t, options);
  const invitation = await openDuel(world.ana);
  await joinDuel(world.bo, invitation);
  return { ...world, invitation };
}

/** `page.seen` then holds what the page's latest socket has been told. */
export function overhear(page) {
  page.seen = new Mirror();
  page.on("websocket", (socket) => {
    const seen = new Mirror();
    page.seen = seen;
    socket.on("framereceived", ({ payload }) =>
      seen.hear(typeof payload === "string" ? JSON.parse(payload) : payload),
    );
  });
  return page;
}

export const waitForScreen = (page, screen) =>
  page.locator(`#app[data-screen="${screen}"]`).waitFor();

export const heading = (page, name) => page.getByRole("heading", { name });

export async function signIn(page, { key }, url = "duel") {
  await overhear(page).goto(url);
  await page.getByLabel("Your key").fill(key);
  await button(page, "Sign in").click();
  await page.locator('#app[data-screen="lobby"], #app[data-phase]').waitFor();
  return page;
}

/** Starts a duel from the lobby, and returns its invitation. */
export async function challenge(page) {
  await button(page, "Start a duel").click();
  return page.getByLabel("Your invitation").inputValue();
}

export async function accept(page, invitation) {
  await page.getByLabel("Invitation").fill(invitation);
  await button(page, "Join").click();
  await waitForPhase(page, "WAITING");
}

/** Each presses the button that starts a round, which this waits for. */
export async function pressReady(pages) {
  for (const page of pages)
    await page.getByRole("button", { name: /^(Ready|Play again)$/ }).click();
  await until(() =>
    pages.every(({ seen }) => seen.room.phase === "PLAYING" && seen.view.phase === "ACTIVE"),
  );
}

/** Waits until the page gives its result a status, such as "Recorded". It may take a round. */
export function waitForResult(page, status) {
  return page.locator(".result").getByText(status, { exact: true }).waitFor({ timeout: 120_000 });
}
