// What Docent relies on in Discourse. Where the sandbox and a real forum differ, the sandbox is wrong.
import { afterAll, beforeAll, describe } from "vitest";
import { accounts } from "./contract/accounts";
import { catchingUp } from "./contract/catching-up";
import { categories } from "./contract/categories";
import { changes } from "./contract/changes";
import { chat } from "./contract/chat";
import { closeWorld, openWorld } from "./contract/world";
import { keys } from "./contract/keys";
import { privateMessages } from "./contract/private-messages";
import { reading } from "./contract/reading";
import { signOn } from "./contract/sign-on";
import { uploadsAndFields } from "./contract/uploads-and-fields";
import { writing } from "./contract/writing";

beforeAll(openWorld);
afterAll(closeWorld);

describe("writing posts", writing);
describe("reading posts", reading);
describe("changes and their webhooks", changes);
describe("private messages", privateMessages);
describe("categories", categories);
describe("accounts", accounts);
describe("sign-on", signOn);
describe("uploads and user fields", uploadsAndFields);
describe("chat", chat);
describe("catching up without webhooks", catchingUp);
describe("keys and limits", keys);
