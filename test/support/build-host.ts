import { bundleStale } from "../../build/bundle.ts";

export const setup = () => bundleStale(["cli", "worker"]);
