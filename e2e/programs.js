// Where the tests find twistlab and Chromium.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));

/** The binary under test: `TWISTLAB_BIN`, or else the debug build. */
export const BINARY = path.resolve(process.env.TWISTLAB_BIN ?? path.join(ROOT, "target/debug/twistlab"));

/** An environment with none of the user's settings, which shares its tables with `cargo test`. */
export function environment(settings = {}) {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("TWISTLAB_"));
  const cache = process.env.TWISTLAB_CACHE ?? path.join(ROOT, "target/tmp/tables");
  return { ...Object.fromEntries(inherited), TWISTLAB_CACHE: cache, ...settings };
}

/** What a command that must succeed prints, without the last line break. */
export function twistlab(words, { input, cwd } = {}) {
  const options = { env: environment(), encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28, input, cwd };
  return execFileSync(BINARY, words, options).replace(/\n$/, "");
}

/** `CHROMIUM`, or else the first one on the path; with neither, Playwright looks for its own. */
export function launchOptions() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const onPath = names.flatMap((name) => folders.map((folder) => path.join(folder, name))).find(existsSync);
  return { executablePath: process.env.CHROMIUM ?? onPath, args: ["--disable-gpu", "--disable-quic"] };
}
