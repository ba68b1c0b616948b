// Keeps a Scroll Soul player out of the lava, by its keys, until the ads come.

/** Runs in the page, and reads the view and frames that the screen is drawn from. */
export async function startClimbing() {
  const load = (path) => import(new URL(path, document.querySelector("script[src]").src));
  const { Client } = await load("../client/client.js");
  const { platformAt } = await load("../games/scroll-soul/course.js");
  const { shortWay } = await load("../action/motion.js");
  const client = await new Promise((found) => {
    const { matchTime } = Client.prototype;
    Client.prototype.matchTime = function () {
      found(this);
      return matchTime.call(this);
    };
  });
  const hold = (code, isDown) =>
    dispatchEvent(new KeyboardEvent(isDown ? "keydown" : "keyup", { code }));

  let target;
  let stoodAt = 0;
  setInterval(() => {
    if (client.view?.phase !== "ACTIVE") return;
    const { from, to } = client.frames.between(0);
    const feet = to.seats[client.you.seat];
    const offset = (platform) => {
      const { x, width } = platformAt(platform, to.world.tick + 6);
      return shortWay(x + width / 2 - feet.x, 400);
    };
    const platforms = Object.values(client.view.platforms);
    const under = platforms.find(
      (one) => one[1] === feet.y && Math.abs(offset(one)) < one[2] / 2 + 15,
    );
    const isStanding = under && from.seats[client.you.seat].y === feet.y;
    let shouldJump = false;
    if (isStanding && to.at > stoodAt + 300) {
      const above = platforms.filter(([, y]) => y < feet.y && y > feet.y - 95);
      const lasting = above.filter(([, , , , , leastWidth]) => leastWidth > 0);
      target = lasting.sort((a, b) => Math.abs(offset(a)) - Math.abs(offset(b)))[0];
      if (!target) return;
      const ahead = offset(under) * Math.sign(offset(target));
      const isAtEdge = ahead + platformAt(under, to.world.tick).width / 2 < 15 && under[2] < 400;
      shouldJump = isAtEdge || Math.abs(offset(target)) < 90;
    }
    const way = target ? offset(target) : 0;
    hold("KeyA", way < -16);
    hold("KeyD", way > 16);
    if (shouldJump) {
      stoodAt = to.at;
      hold("KeyW", true);
      hold("KeyW", false);
    }
  }, 20);
}
