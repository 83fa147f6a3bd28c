// The page's two engines. The editor has its own, so that it answers while a query runs.

import { compile, Engine } from "./engine";

const module = compile();

export const runner = new Engine(module);
export const assistant = new Engine(module);
