// `npm run build` makes every target; `npm run build -- cli worker` makes only those.
import { bundle } from "./bundle.ts";
import { writeNotices } from "./notices.ts";

const targets = process.argv.slice(2);
if (targets.length > 0) await bundle(targets);
else writeNotices(await bundle());
