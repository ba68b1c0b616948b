import { test } from "node:test";
import { chromium } from "./engines/chromium.mjs";
import { holdParty } from "./engines/party.mjs";

test("a party plays every game in Chromium", (t) => holdParty(t, chromium));
