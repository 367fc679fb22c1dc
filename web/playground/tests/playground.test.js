// One browser serves all the suites, since it is slow to start.
import { after, describe } from "node:test";
import { editing } from "./editing.js";
import { files } from "./files.js";
import { inputDevices } from "./input-devices.js";
import { untrusted } from "./untrusted.js";
import { startSite } from "./visitor.js";

const site = await startSite();
after(site.stop);

describe("editing", () => editing(site));
describe("files and links", () => files(site));
describe("keyboard, mouse and touch", () => inputDevices(site));
describe("untrusted effects", () => untrusted(site));
