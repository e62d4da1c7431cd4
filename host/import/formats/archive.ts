import { Unzip, UnzipInflate, unzipSync } from "fflate";
import { checkUnpacked, LIMITS, tooLarge } from "../limits.ts";

/** The names in a zip archive, once it is known to be safe to unpack. */
export function checkArchive(archive: Uint8Array): string[] {
  const names: string[] = [];
  let declared = 0;
  unzipSync(archive, {
    filter({ name, originalSize }) {
      if (names.push(name) > LIMITS.files) throw tooLarge(`It holds more than ${LIMITS.files} files`);
      checkUnpacked((declared += originalSize), archive.length, LIMITS.unpackedBytes);
      return false;
    },
  });

  // A bomb may understate its sizes, so the real ones are counted too, a little at a time.
  let unpacked = 0;
  const stream = new Unzip((entry) => {
    entry.ondata = (_, piece) => (unpacked += piece?.length ?? 0);
    entry.start();
  });
  stream.register(UnzipInflate);
  for (let at = 0; at < archive.length; at += 16_384) {
    stream.push(archive.subarray(at, at + 16_384));
    checkUnpacked(unpacked, at + 16_384, LIMITS.unpackedBytes);
  }
  return names;
}

export const unpack = (archive: Uint8Array, wanted: (name: string) => boolean): [string, Uint8Array][] =>
  Object.entries(unzipSync(archive, { filter: ({ name }) => wanted(name) }));
