// Builds dist: two WebAssembly modules from one compilation, and the JavaScript over them.
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { execPath, exit } from "node:process";
import { build } from "esbuild";
import { declarations, functionNames } from "./declarations.js";

const ROOT = "../..";
const TARGET = "wasm32-unknown-unknown";

/** What the types in src/lite.ts offer. None of these gives a polygon a radius or a line. */
const LITE_FUNCTIONS = [
  "ph_hit_side",
  "ph_polygon_add_box",
  "ph_polygon_add_ellipse",
  "ph_polygon_add_frame",
  "ph_polygon_add_sprite",
  "ph_polygon_add_vertex",
  "ph_polygon_add_vertices",
  "ph_polygon_begin_hole",
  "ph_polygon_begin_ring",
  "ph_polygon_bounds",
  "ph_polygon_clear",
  "ph_polygon_clone",
  "ph_polygon_contains",
  "ph_polygon_contains_many",
  "ph_polygon_flags",
  "ph_polygon_free",
  "ph_polygon_get_ring",
  "ph_polygon_get_vertex",
  "ph_polygon_get_vertices",
  "ph_polygon_locate",
  "ph_polygon_new",
  "ph_polygon_ring_count",
  "ph_polygon_ring_is_line",
  "ph_polygon_set_vertex",
  "ph_polygon_vertex_count",
  "ph_status_message",
  "ph_transform_hit_side",
  "ph_transform_make",
  "ph_version",
];

/**
 * Runs a program, and ends the build if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {import("node:child_process").SpawnSyncOptions} options
 * @returns {string} Its output.
 */
function run(program, args, options) {
  const stdio = ["pipe", "pipe", "inherit"];
  const { error, status, stdout } = spawnSync(program, args, { stdio, ...options });
  if (error) console.error(`Rust is needed, and ${program} could not be run: ${error.message}`);
  if (status !== 0) exit(1);
  return String(stdout);
}

/** @returns {{ archive: string, bitcode: string }} The paths of the library in two forms. */
function compile() {
  const metadata = run("cargo", ["metadata", "--no-deps", "--format-version=1"], { cwd: ROOT });
  const folder = resolve(JSON.parse(metadata).target_directory, TARGET, "js");
  const bitcode = resolve(folder, "polyhit.bc");
  // LLVM copies large functions that are marked #[inline] even when it builds for size.
  const flags = ["-Ctarget-feature=+simd128", "-Cllvm-args=--inlinehint-threshold=200"];
  const settings = [
    'profile.js.inherits="release"',
    'profile.js.opt-level="s"',
    `target.${TARGET}.rustflags=${JSON.stringify(flags)}`,
  ];
  const args = [
    ...["rustc", "--lib", "--locked", "--no-default-features", "--profile=js"],
    ...["--crate-type=staticlib", `--target=${TARGET}`],
    ...settings.map((setting) => `--config=${setting}`),
    ...["--", `--emit=llvm-bc=${bitcode}`],
  ];
  run("cargo", args, { cwd: ROOT });
  return { archive: resolve(folder, "libpolyhit.a"), bitcode };
}

/**
 * Makes a module of just the code that some functions need.
 * @param {string} library
 * @param {string[]} functions
 * @param {string} module
 */
function link(library, functions, module) {
  // Only rustc knows where its linker is, so it is given a crate with nothing in it.
  const input =
    "#![no_std] #[panic_handler] fn unused(_: &core::panic::PanicInfo) -> ! { loop {} }";
  const flags = [library, "--compress-relocations", ...functions.map((it) => `--export=${it}`)];
  const args = [
    ...["-", "--crate-type=cdylib", `--target=${TARGET}`, "-O", "-Cstrip=symbols"],
    ...flags.map((flag) => `-Clink-arg=${flag}`),
    ...["-o", resolve(module)],
  ];
  run("rustc", args, { cwd: ROOT, input });
}

const header = readFileSync(`${ROOT}/include/polyhit.h`, "utf8");
const { archive, bitcode } = compile();
rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
link(archive, functionNames(header), "dist/polyhit.wasm");
// The linker optimises bitcode again. That shrinks this module, but would grow the whole one.
link(bitcode, LITE_FUNCTIONS, "dist/lite.wasm");
copyFileSync(`${ROOT}/LICENSE`, "LICENSE");
writeFileSync("src/abi.ts", declarations(header));
run(execPath, ["node_modules/typescript/bin/tsc"], { stdio: "inherit" });

// A bundle has its own copy of wasm.ts, so lite and the whole library can share a page.
const lite = {
  entryPoints: ["src/lite.ts"],
  bundle: true,
  target: "es2020",
  define: { LITE_WASM: JSON.stringify(readFileSync("dist/lite.wasm", "base64")) },
};
await build({ ...lite, format: "esm", outfile: "dist/lite.js" });
await build({ ...lite, format: "cjs", outfile: "dist/lite.cjs" });
rmSync("dist/lite.wasm");

await build({
  entryPoints: ["src/phaser.ts", "src/pixi.ts"],
  bundle: true,
  target: "es2020",
  format: "cjs",
  outdir: "dist",
  outExtension: { ".js": ".cjs" },
});

// This is for Jest, whose jsdom environment hides Node's text codecs.
const banner = `"use strict";
const { TextDecoder, TextEncoder } = require("node:util");
const { pathToFileURL, URL } = require("node:url");
const MODULE_URL = pathToFileURL(__filename);`;
await build({
  stdin: { contents: 'import "./node.js"; export * from "./init.js";', resolveDir: "src" },
  bundle: true,
  platform: "node",
  define: { "import.meta.url": "MODULE_URL" },
  banner: { js: banner },
  outfile: "dist/node.cjs",
});
