#!/usr/bin/env node
// Each command loads its code only when it is chosen.
import { Command, CommanderError, InvalidArgumentError } from "commander";
import { toFault } from "#engine/problem";
import { Refusal } from "../seal/refusal.ts";
import { VERSION } from "../version.ts";
import { type Output, toJson } from "./output.ts";
import { plain } from "./terminal.ts";

const EXIT = { failed: 1, usage: 2, refused: 3 };

const wantsJson = process.argv.includes("--json");

const wholeNumber = (least: number, most: number) => (text: string) => {
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
};

async function print(output: Output, oneLine = false): Promise<void> {
  if (!wantsJson) console.log((await output.lines()).join("\n"));
  else process.stdout.write(oneLine ? `${JSON.stringify(output.json)}\n` : toJson(output.json));
  for (const { message } of output.faults ?? []) console.error(plain(message));
  if (output.failed) process.exitCode = EXIT.failed;
}

function fail(error: unknown): void {
  const isUsage = error instanceof CommanderError;
  if (isUsage && error.exitCode === 0) return;
  process.exitCode = isUsage ? EXIT.usage : error instanceof Refusal ? EXIT.refused : EXIT.failed;
  const fault = isUsage ? { code: "usage", message: error.message } : toFault(error);
  if (wantsJson) process.stdout.write(toJson({ error: fault }));
  if (!isUsage) console.error(plain(fault.message));
}

const program = new Command("anchorfold")
  .description("Tells a trader whether a strategy is real or only fitted.")
  .version(VERSION)
  .option("--workspace <dir>", "the folder of prices, circuits and the ledger (default: the desktop app's)")
  .option("--json", "print JSON, not tables")
  .configureHelp({ showGlobalOptions: true })
  .showHelpAfterError("(add --help for usage)")
  .exitOverride();

const commands = () => import("./commands.ts");
const withCommon = <Own>(options: Own) => ({ ...program.opts(), ...options });

const onCircuit = (name: string, description: string) =>
  program
    .command(name)
    .description(description)
    .argument("<circuit>", "a .circuit.json file")
    .option("--workers <n>", "how many threads search (default: every core)", wholeNumber(1, 1024));

const UNSEAL = ["--unseal", "consent to an anchor moved forward over never-seen dates"] as const;
const NODE = ["--node <id>", "the Forward-Test node, where there are several"] as const;

onCircuit("run", "evaluate a circuit on the bars before its anchor")
  .option(...UNSEAL)
  .action(async (file, options) => print(await (await commands()).runCommand(file, withCommon(options))));

onCircuit("commit", "freeze the config and the pass criteria")
  .option(...NODE)
  .option(...UNSEAL)
  .action(async (file, options) => print(await (await commands()).commitCommand(file, withCommon(options))));

onCircuit("reveal", "open the holdout of a committed circuit, and stamp the result")
  .option(...NODE)
  .option("--accept-seen", "consent to a holdout that is not clean")
  .option("--out <file>", "also write the stamp to this file")
  .action(async (file, options) => print(await (await commands()).revealCommand(file, withCommon(options))));

onCircuit("report", "write a circuit's results as one HTML file")
  .option("--out <file>", "the file to write (default: named after the circuit)")
  .option("--csv <dir>", "also write every table to this folder")
  .option(...UNSEAL)
  .action(async (file, options) => print(await (await commands()).reportCommand(file, withCommon(options))));

program
  .command("verify")
  .description("check a stamp, with no workspace")
  .argument("<stamp>", "a stamp's JSON file")
  .option("--data <file>", "prices to replay it on; repeat for several", (file: string, files?: string[]) => [
    ...(files ?? []),
    file,
  ])
  .action(async (file, options) => print(await (await import("./verify.ts")).verifyCommand(file, options)));

program
  .command("ledger")
  .description("check the ledger, and list what was seen, tried, committed and revealed")
  .action(async () => print(await (await commands()).ledgerCommand(program.opts())));

program
  .command("open")
  .description("serve the canvas on loopback and print its address")
  .argument("[circuit]", "a .circuit.json file to open")
  .option("--port <n>", "the port (default: any that is free)", wholeNumber(0, 65_535))
  .option("--no-launch", "do not start a browser")
  .action(async (file, options) =>
    print(await (await import("./open.ts")).openCommand(file, withCommon(options)), true),
  );

// A reader such as `head` may leave before all is written.
process.stdout.on("error", () => process.exit());
program.parseAsync().catch(fail);
