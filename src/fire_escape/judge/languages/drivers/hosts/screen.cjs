// Runs many edited copies of a JavaScript program in one process. protocol.py has the format.
// Usage: screen.cjs [LEETCODE_DRIVER]
const fs = require("fs");
const util = require("util");
const vm = require("vm");
const { EventEmitter } = require("events");

const [ENDED, CRASHED, HUNG] = [0, 1, 2];
const MILLISECONDS = 1000; // for what burns no fuel
const LONGEST_OUTPUT = 1 << 14;
const EXIT = Symbol("exit");

let fuel = 0;
let status = ENDED;
globalThis.FIRE_ESCAPE_BURN = () => {
  if (--fuel < 0) throw new RangeError("out of fuel");
  return true;
};
const failed = (error) => {
  if (error?.code === "ERR_SCRIPT_EXECUTION_TIMEOUT") fuel = -1;
  if (error !== EXIT) status = CRASHED;
};
process.on("uncaughtException", failed).on("unhandledRejection", failed);
const driver = process.argv[2] ? fs.readFileSync(process.argv[2], "utf8") : "";
const LOOP = /\bwhile\s*\(|\bfor\s*\((?:[^;(){}]|\((?:[^;()]|\([^;()]*\))*\))*;(?!\s*;)/g;
const metered = (text) => text.replace(LOOP, "$& FIRE_ESCAPE_BURN(), ");
const call = new vm.Script("FIRE_ESCAPE_START()");

async function execute(program, input) {
  let output = "";
  let exited = false;
  const write = (text) => {
    if (!exited && output.length < LONGEST_OUTPUT) output += text;
  };
  const lines = input.replace(/\n$/, "").split("\n");
  const stdin = Object.assign(new EventEmitter(), { fd: 0, setEncoding() {}, resume() {} });
  const reader = Object.assign(new EventEmitter(), {
    close() {
      reader.emit("close");
      reader.removeAllListeners();
    },
    async *[Symbol.asyncIterator]() {
      yield* lines;
    },
  });
  const readFileSync = (path, encoding) => {
    if (path !== 0 && !/dev\/stdin$/.test(path)) throw new Error("no such file");
    return encoding ? input : Buffer.from(input);
  };
  const files = { ...fs, readFileSync, writeSync: (_, text) => write(text) };
  const exit = (code) => {
    exited = true;
    throw code ? new Error("exit") : EXIT;
  };
  const { env, argv } = process;
  const log = (...items) => write(util.format(...items) + "\n");
  const modules = {
    fs: files,
    readline: { createInterface: () => reader },
    process: { platform: "linux", env, argv, stdin, stdout: { write }, exit },
    console: { log, error() {}, time() {}, timeEnd() {}, table: log },
  };
  globalThis.FIRE_ESCAPE_START = () => {
    program(
      (name) => modules[name.replace("node:", "")] ?? require(name),
      modules.process,
      modules.console,
      {},
      ".",
    );
    stdin.emit("data", input);
    stdin.emit("end");
    for (const line of lines) reader.emit("line", line);
    reader.close();
  };
  try {
    call.runInThisContext({ timeout: MILLISECONDS });
  } catch (error) {
    failed(error);
  }
  await new Promise(setImmediate);
  return output;
}

async function serve() {
  const inputs = [];
  let program;
  for (const request of fs.readFileSync(0, "utf8").trim().split("\n")) {
    const [verb, ...words] = request.split(" ");
    const text = () => Buffer.from(words[0], "hex").toString();
    if (verb === "input") {
      inputs.push(text());
    } else if (verb === "program") {
      const names = ["require", "process", "console", "module", "__dirname"];
      try {
        const body = metered(text().replace(/^#!/, "//"));
        program = new Function(...names, `(() => {${body}\n${driver}\n})()`);
      } catch {
        program = null;
      }
    } else {
      [fuel, status] = [Number(words[1]), ENDED];
      const output = Buffer.from(await execute(program, inputs[words[0]])).toString("hex");
      const reply = `${fuel < 0 ? HUNG : status} ${words[1] - fuel} ${output}\n`;
      await new Promise((done) => process.stdout.write(reply, done));
    }
  }
}

serve();
