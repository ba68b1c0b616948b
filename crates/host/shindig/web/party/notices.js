/** @import { Client } from "../client/client.js" */
import { toast } from "../ui/notify.js";

/** Shows what the server wants its players to know. @param {Client<any, any>} client */
export function showNotices(client) {
  client.addEventListener("notice", (event) => {
    const { code, message } = /** @type {CustomEvent} */ (event).detail;
    toast(message, code === "STORED" ? "good" : "bad");
  });
}
