// Bundling drops the licences of the libraries, and most of them must travel with the code.
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DIST, ROOT } from "./paths.ts";

function noticeOf(folder: string): string {
  const read = (name: string) => readFileSync(join(ROOT, folder, name), "utf8").trim();
  const { name, version, license } = JSON.parse(read("package.json"));
  const files = readdirSync(join(ROOT, folder)).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  return [`${name} ${version} (${license})`, ...files.map(read)].join("\n\n");
}

/** `sources` are the paths of all that went into the bundles. */
export function writeNotices(sources: string[]): void {
  const folders = new Set(sources.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
  const notices = [...folders].sort().map(noticeOf);
  writeFileSync(join(DIST, "THIRD-PARTY.txt"), `${notices.join(`\n\n${"-".repeat(80)}\n\n`)}\n`);
}
