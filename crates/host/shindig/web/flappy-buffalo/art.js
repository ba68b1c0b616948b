// The game's pictures, by address.

/** @param {string} name */
const picture = (name) => new URL(`${name}.svg`, import.meta.url).href;

export const ART = {
  buffalo: picture("buffalo"),
  sun: picture("sun"),
  snowflake: picture("snowflake"),
};
