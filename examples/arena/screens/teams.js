/** By team. */
export const TEAMS = [
  { name: "Red", color: "#ff7088", light: "#ffc2cc" },
  { name: "Blue", color: "#4cc9ff", light: "#c4edff" },
];
