import { host } from "../host.ts";

const PIECE = 4 * 2 ** 20;

const hidden = (name: string): boolean => name.startsWith(".") || name.startsWith("~$");

async function filesIn(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile)
    return [await new Promise((done, fail) => (entry as FileSystemFileEntry).file(done, fail))];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  // A folder is listed in batches, and an empty one is the end.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((done, fail) => reader.readEntries(done, fail));
    if (batch.length === 0) return files;
    for (const child of batch) if (!hidden(child.name)) files.push(...(await filesIn(child)));
  }
}

/** The files of a drop, with those inside its folders. Call it during the event, before any `await`. */
export async function droppedFiles({ items }: DataTransfer): Promise<File[]> {
  const found = [...items].map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesIn(entry) : Promise.resolve(item.getAsFile() ?? []);
  });
  return (await Promise.all(found)).flat();
}

/** Sends files to the host in pieces, so that no message is large. Gives the id of the staged import. */
export async function stage(files: File[], progress: (fraction: number) => void, signal: AbortSignal) {
  const wanted = files.filter(({ name }) => !hidden(name));
  const total = wanted.reduce((sum, file) => sum + file.size, 1);
  const names = new Set<string>();
  let id: string | null = null;
  let sent = 0;
  try {
    for (const file of wanted) {
      // The host appends pieces by name, so files of one name from two folders must be told apart.
      const name = names.has(file.name) ? `${names.size}/${file.name}` : file.name;
      names.add(name);
      for (let at = 0; at === 0 || at < file.size; at += PIECE) {
        const bytes = new Uint8Array(await file.slice(at, at + PIECE).arrayBuffer());
        id = await host.stageFile(id, name, bytes);
        signal.throwIfAborted();
        progress((sent += bytes.length) / total);
      }
    }
  } catch (error) {
    if (id) await host.discardImport(id);
    throw error;
  }
  return id;
}
