import { test } from "node:test";
import { firefox } from "./engines/firefox.mjs";
import { holdParty } from "./engines/party.mjs";

test("a party plays every game in Firefox", (t) => holdParty(t, firefox));
