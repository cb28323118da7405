"use strict";
// Times the kernel's phases, checks its result and shows both.

/** @typedef {{name: string, ms: number}} Phase */

/** @type {(id: string) => HTMLElement} */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @type {(id: string) => string} */
const shaderText = (id) => /** @type {HTMLTextAreaElement} */ (element(id)).value;
/** @type {(value: number, digits?: number) => string} */
const brief = (value, digits = 7) => String(Number.isSafeInteger(value) ? value : Number(value.toPrecision(digits)));

/** @param {string} base64 */
function bytesOf(base64) {
  const text = atob(base64), bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; ++i) bytes[i] = text.charCodeAt(i);
  return bytes.buffer;
}

/** @param {Experiment} experiment @param {(string | null)[]} texels Each input's, in base 64. */
function runTimed(experiment, texels) {
  const kernel = new Kernel(experiment), { gl } = kernel;
  /** @type {Phase[]} */ const phases = [];
  /** @template T @param {string} name @param {() => T} work */
  const timed = (name, work, onGpu = true) => {
    const start = performance.now(), value = work();
    if (onGpu) kernel.finish();
    phases.push({ name, ms: performance.now() - start });
    return value;
  };
  try {
    kernel.finish();
    timed("setup", () => kernel.setUp());
    timed("compile", () =>
      kernel.compile(experiment.programs.map((_, i) => ({ vertex: shaderText(`vertex-${i}`), fragment: shaderText(`fragment-${i}`) }))));
    const inputs = timed("encode", () => texels.map((text) => (text === null ? null : bytesOf(text))), false);
    timed("upload", () => inputs.forEach((bytes, id) => bytes && kernel.upload(id, bytes)));
    timed("kernel", () => kernel.run());
    const rgba = timed("readback", () => kernel.readBack(experiment.result));
    const cells = timed("decode", () => decode(experiment.textures[experiment.result], rgba), false);
    const device = gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
    return { cells, phases, device };
  } finally {
    kernel.close();
  }
}

/**
 * NaN matches only NaN.
 * @param {Float64Array} cells @param {Float64Array} expected @param {Float64Array} tolerance
 */
function compare(cells, expected, tolerance) {
  const wrong = new Uint8Array(cells.length);
  let count = 0, largestError = 0, worst = -1, worstError = -1;
  cells.forEach((value, i) => {
    const allowed = tolerance[i % tolerance.length], difference = Math.abs(value - expected[i]);
    if (value === expected[i] || (Number.isNaN(expected[i]) && (Number.isNaN(value) || allowed === Infinity))) return;
    const error = Number.isNaN(difference) ? Infinity : difference;
    largestError = Math.max(largestError, error);
    if (Number.isFinite(error) && error <= allowed) return;
    wrong[i] = 1;
    ++count;
    if (error > worstError) [worst, worstError] = [i, error];
  });
  return { wrong, count, largestError, worst };
}

/** @param {Experiment} experiment @param {Float64Array} cells */
function showPicture({ textures, result, picture }, cells) {
  const { rows, cols, cellsPerTexel } = textures[result], stride = picture === "colour" ? cellsPerTexel : 1;
  const finite = cells.filter(Number.isFinite), across = Math.max(1, Math.floor(cols / stride));
  const low = finite.reduce((a, b) => Math.min(a, b), Infinity), high = finite.reduce((a, b) => Math.max(a, b), -Infinity);
  const image = new ImageData(Math.min(across, 1024), Math.min(rows, 1024)), { width, height } = image;
  for (let y = 0; y < height; ++y)
    for (let x = 0; x < width; ++x) {
      const at = Math.floor((y * rows) / height) * cols + Math.floor((x * across) / width) * stride;
      const t = (cells[at] - low) / (high - low || 1);
      const colour = !Number.isFinite(cells[at]) ? [1, 0, 1]
        : picture === "colour" ? [...cells.subarray(at, at + 3)]
        : picture === "grey" ? [t, t, t] : [0.15 + 0.85 * t * t, 0.05 + 0.85 * t, 0.35 + 0.9 * t - 1.1 * t * t];
      colour.forEach((level, channel) => (image.data[4 * (y * width + x) + channel] = 255 * level));
      image.data[4 * (y * width + x) + 3] = 255;
    }
  const canvas = /** @type {HTMLCanvasElement} */ (element("picture"));
  Object.assign(canvas, { width, height }).getContext("2d")?.putImageData(image, 0, 0);
  element("scale").textContent = `${rows}×${cols}` + (finite.length ? `, from ${brief(low, 4)} to ${brief(high, 4)}.` : ".") +
    (finite.length < cells.length ? " Magenta is not finite." : "");
}

/** @param {string} id */
function emptiedTable(id) {
  element(id).replaceChildren();
  return /** @type {HTMLTableElement} */ (element(id));
}

/** @param {Texture} result @param {Float64Array} cells @param {Uint8Array} wrong */
function showCells({ rows, cols, codec }, cells, wrong) {
  const table = emptiedTable("cells"), digits = codec === "df64" || codec === "rtc" ? 14 : 7;
  for (let row = 0; row < Math.min(rows, 10); ++row) {
    const line = table.insertRow();
    for (let at = row * cols; at < row * cols + Math.min(cols, 6); ++at)
      Object.assign(line.insertCell(), { textContent: brief(cells[at], digits), className: wrong[at] ? "wrong" : "" });
    if (cols > 6) line.insertCell().textContent = "…";
  }
  if (rows > 10) table.insertRow().insertCell().textContent = "⋮";
}

/** @param {Phase[]} phases */
function showPhases(phases) {
  const table = emptiedTable("phases"), total = phases.reduce((sum, phase) => sum + phase.ms, 0);
  for (const { name, ms } of [...phases, { name: "total", ms: total }]) {
    const line = table.insertRow();
    line.insertCell().textContent = name;
    line.insertCell().textContent = `${ms.toFixed(1)} ms`;
    line.insertCell().appendChild(document.createElement("div")).style.width = `${(16 * ms) / total}rem`;
  }
}

function main() {
  const verdict = element("verdict");
  try {
    /** @type {Experiment} */ const experiment = JSON.parse(element("experiment").textContent ?? "");
    /** @type {{texels: (string | null)[], expected: string, tolerance: string}} */
    const numbers = JSON.parse(element("numbers").textContent ?? "");
    const { cells, phases, device } = runTimed(experiment, numbers.texels), result = experiment.textures[experiment.result];
    const expected = new Float64Array(bytesOf(numbers.expected));
    const { wrong, count, largestError, worst } = compare(cells, expected, new Float64Array(bytesOf(numbers.tolerance)));
    verdict.textContent = count
      ? `mismatch: ${count} of ${cells.length} cells differ from ${experiment.reference}. The worst is row ` +
        `${Math.floor(worst / result.cols)}, column ${worst % result.cols}: ${brief(cells[worst], 15)} where ${brief(expected[worst], 15)} was expected.`
      : `ok: matches ${experiment.reference} ${largestError ? `(largest error ${largestError.toPrecision(2)})` : "exactly"}.`;
    showPicture(experiment, cells);
    showCells(result, cells, wrong);
    showPhases(phases);
    element("device").textContent = `One run on ${device}. The inputs came encoded, so encode is only their unpacking. ` +
      "A driver may finish compiling in the first draw, which counts as kernel.";
  } catch (error) {
    verdict.textContent = `error: ${error instanceof Error ? error.message : error}`;
  }
  verdict.className = verdict.textContent.startsWith("ok") ? "ok" : "";
  element("result").style.opacity = verdict.textContent.startsWith("error") ? "0.3" : "";
}

addEventListener("DOMContentLoaded", main);
element("again").addEventListener("click", main);
