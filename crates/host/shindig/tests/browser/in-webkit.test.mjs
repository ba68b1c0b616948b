import { test } from "node:test";
import { holdParty } from "./engines/party.mjs";
import { webkit } from "./engines/webkit.mjs";

test("a party plays every game in WebKit", (t) => holdParty(t, webkit));
