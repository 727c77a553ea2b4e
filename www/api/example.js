// Run it with `node example.js`, or open example.html from a web server.

import { report } from "./saikoro.js";

const { figures } = await report("duel/#seed=7&trials=100000&v=1");
const { exact, estimate } = figures["win.A.B"];
const sentence = `A beats B with chance ${exact}; the simulation gave ${estimate}.`;

console.log(sentence);
globalThis.document?.querySelector("output")?.append(sentence);
