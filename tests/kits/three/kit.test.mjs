// node kit.test.mjs SYLVA SWAY [PICTURE.png]: checks the three.js kit in headless Chromium against Sylva's own wind.
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

const SKIPPED = 77;
const RIGID = 1000;
const MOST_WIND_ERROR = 0.001;

const [sylva, sway, picture] = process.argv.slice(2);
if (!sway) {
  console.error("Usage: node kit.test.mjs SYLVA SWAY [PICTURE.png]");
  process.exit(2);
}
const pathTo = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const kit = pathTo("../../../kits/three/");
const onPath = (name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name));
const executablePath =
  process.env.CHROMIUM ?? ["chromium", "chromium-browser", "google-chrome"].flatMap(onPath).find(existsSync);
if (!executablePath || !existsSync(join(kit, "node_modules"))) {
  console.log("This test is skipped: it needs Chromium on PATH or in CHROMIUM, and `npm ci` in kits/three.");
  process.exit(SKIPPED);
}
const fromKit = createRequire(kit);

const folder = mkdtempSync(join(tmpdir(), "sylva-"));
process.env.SYLVA_CACHE_DIR = folder;
process.on("exit", () => rmSync(folder, { recursive: true }));

function check(passed, text) {
  console.log(`${passed ? "ok    " : "FAILED"} ${text}`);
  if (!passed) process.exitCode = 1;
}

const served = new Map([
  ["/", readFileSync(join(kit, "index.html"))],
  ["/probes", '<!doctype html><link rel="icon" href="data:,"><script type="module" src="page.js"></script>'],
]);
for (const [url, entry] of [
  ["/dist/example.js", join(kit, "example.ts")],
  ["/page.js", pathTo("page.mjs")],
]) {
  const options = {
    entryPoints: [entry],
    bundle: true,
    format: "esm",
    write: false,
    nodePaths: [join(kit, "node_modules")],
  };
  served.set(url, fromKit("esbuild").buildSync(options).outputFiles[0].text);
}

/** Exports a tree and serves it. It is read here too, so that the truth owes nothing to the kit or to three.js. */
function grow(name, ...words) {
  const path = join(folder, `${name}.glb`);
  execFileSync(sylva, ["tree", ...words, "-o", path]);
  const bytes = readFileSync(path);
  served.set(`/${name}.glb`, bytes);
  const jsonEnd = 20 + bytes.readUInt32LE(12);
  return {
    name,
    path,
    url: `/${name}.glb`,
    json: JSON.parse(bytes.subarray(20, jsonEnd)),
    binary: bytes.subarray(jsonEnd + 8),
  };
}

/** Serves a tree again as a changed .gltf, whose buffer and images lie beside it. */
function loosened({ name, json, binary }, variant, change = () => {}) {
  const loose = structuredClone(json);
  served.set(`/${name}.bin`, binary);
  loose.buffers[0].uri = `${name}.bin`;
  loose.images = loose.images.map((image, i) => {
    const { byteOffset = 0, byteLength } = json.bufferViews[image.bufferView];
    served.set(`/${name}${i}.png`, binary.subarray(byteOffset, byteOffset + byteLength));
    return { name: image.name, uri: `${name}${i}.png` };
  });
  change(loose);
  served.set(`/${variant}.gltf`, JSON.stringify(loose));
  return { name: variant, url: `/${variant}.gltf`, json, binary };
}

function floatsOf({ json, binary }, index) {
  const { bufferView, byteOffset = 0, count, type } = json.accessors[index];
  const size = Number(type.at(-1));
  const { byteOffset: start = 0, byteStride = 4 * size } = json.bufferViews[bufferView];
  return Array.from({ length: count }, (_, i) =>
    Array.from({ length: size }, (_, k) => binary.readFloatLE(start + byteOffset + i * byteStride + 4 * k)),
  );
}

/** Up to `most` vertices of a primitive, as `TreePoint`s. */
function pointsOf(tree, { attributes, material }, most) {
  const positions = floatsOf(tree, attributes.POSITION);
  const set = (n) =>
    `TEXCOORD_${n}` in attributes ? floatsOf(tree, attributes[`TEXCOORD_${n}`]) : positions.map(() => [0, 0]);
  const [uvs, levels, ...pivots] = [0, 2, 4, 5, 6, 7].map(set);
  const { surface } = tree.json.materials[material].extras.sylva;
  const marksStalks = levels.some(([, level]) => level < 1);
  const pivot = (xy, [z, flexibility]) => [...xy, z, flexibility > 1 / RIGID ? 1 / flexibility - 1 : RIGID];
  // An odd step visits every corner of the cards.
  const step = Math.floor(positions.length / most) | 1;
  return positions.flatMap((position, index) => {
    if (index % step !== 0) return [];
    const branch = pivot(pivots[0][index], pivots[1][index]);
    const twig = pivot(pivots[2][index], pivots[3][index]);
    const along = marksStalks ? 4 * levels[index][1] - 3 : uvs[index][1];
    const flutter = surface === "leaf" ? Math.min(Math.max(along, 0), 1) : 0;
    const wood = twig[3] < RIGID ? "twig" : branch[3] < RIGID ? "branch" : "trunk";
    const kind = surface === "bark" ? wood : flutter > 0.9 ? "leaf tip" : surface;
    return [{ index, position, kind, numbers: [...position, ...branch, ...twig, flutter] }];
  });
}

const turned = ([x, y, z], angle) => [...[x, y, z].map((axis) => axis * Math.sin(angle / 2)), Math.cos(angle / 2)];
const atOrigin = { foot: [0, 0, 0], rotation: [0, 0, 0, 1], scale: 1 };
const WIND_CASES = [
  { direction: [1, 0], strength: 0.5, time: 0, ...atOrigin },
  { direction: [0.6, -0.8], strength: 2, time: 3.7, ...atOrigin },
  {
    direction: [-0.28, 0.96],
    strength: 1,
    time: 41.3,
    foot: [37, 4, -81],
    rotation: turned([0, 1, 0], 2.1),
    scale: 1.6,
  },
  { direction: [0, -1], strength: 3, time: 600.2, foot: [-12, -3, 9], rotation: turned([0, 1, 0], -0.8), scale: 0.4 },
  // It leans far enough for the wind to be dying away.
  { direction: [0.8, 0.6], strength: 1.5, time: 9, foot: [5, 0, 5], rotation: turned([0.6, 0, 0.8], 0.7), scale: 1 },
];
const distance = (a, b) => Math.hypot(...a.map((value, i) => value - b[i]));

/** Returns the worst error in metres. Each of `kinds` must be among the vertices, and must move. */
async function checkWind(probe, tree, kinds, last = false) {
  const { meshes, nodes, accessors, asset } = tree.json;
  const bars = nodes.filter(({ name }) => name.endsWith("_Bars"));
  const shown = last ? [asset.extras.sylva.impostor] : [nodes[0], ...bars];
  const parts = shown.flatMap(({ mesh }) => meshes[mesh].primitives).map((primitive) => pointsOf(tree, primitive, 300));
  const points = parts.flat();
  const tops = meshes.flatMap(({ primitives }) =>
    primitives.map(({ attributes }) => accessors[attributes.POSITION].max[1]),
  );
  const truthFor = ({ direction, strength, time, foot, rotation, scale }) => {
    const placed = [...direction, strength, time, ...foot, ...rotation, scale, Math.max(...tops)];
    const input = points.map(({ numbers }) => [...placed, ...numbers].join(" ")).join("\n");
    const lines = execFileSync(sway, { input, encoding: "utf8" }).trim().split("\n");
    return lines.map((line) => line.split(" ").map(Number));
  };
  const indices = parts.map((part) => part.map(({ index }) => index));
  const drawn = await probe("sway", { url: tree.url, last, indices, cases: WIND_CASES });
  let worst = 0;
  let complete = true;
  const moved = {};
  WIND_CASES.forEach((windCase, n) => {
    const truth = truthFor(windCase);
    const still = truthFor({ ...windCase, strength: 0 });
    for (const pass of Object.values(drawn[n]).map((positions) => positions.flat())) {
      // An impostor shows at most three of its quads.
      const count = pass.filter(Boolean).length;
      complete &&= last ? count >= 4 && count <= 12 : count === points.length;
      pass.forEach((position, i) => {
        if (!position) return;
        worst = Math.max(worst, distance(position, truth[i]));
        moved[points[i].kind] = Math.max(moved[points[i].kind] ?? 0, distance(position, still[i]));
      });
    }
  });
  const moves = kinds.map((kind) => `${kind} ${(1000 * moved[kind]).toFixed(0)}`).join(", ");
  check(
    complete && worst < MOST_WIND_ERROR && kinds.every((kind) => moved[kind] > 20 * MOST_WIND_ERROR),
    `wind, ${tree.name}${last ? "'s impostor" : ""}: off by ${(1000 * worst).toFixed(3)} mm; moved, in mm: ${moves}`,
  );
  return worst;
}

async function checkLevels(probe, { url, json }) {
  const { errors } = await probe("levelsAt", { url, distances: [] });
  check(errors.length === json.nodes.length + 1, `the ${json.nodes.length} levels are followed by the impostor`);
  const boxes = json.meshes
    .slice(0, -1)
    .flatMap(({ primitives }) => primitives.map(({ attributes }) => json.accessors[attributes.POSITION]));
  const corner = (end) => [0, 1, 2].map((axis) => Math[end](...boxes.map((box) => box[end][axis])));
  const centre = corner("min").map((low, axis) => (low + corner("max")[axis]) / 2);
  const radius = distance(corner("min"), corner("max")) / 2;
  for (const lens of [
    { fov: 50, rows: 256, scale: 1 },
    { fov: 20, rows: 100, scale: 2.5 },
  ]) {
    const pixelsAtOneMetre = lens.rows / 2 / Math.tan((lens.fov * Math.PI) / 360);
    const takeovers = errors.slice(1).map((error) => lens.scale * (radius + (error * pixelsAtOneMetre) / 2));
    const distances = takeovers.flatMap((at) => [0.99 * at, 1.01 * at]);
    const { shown } = await probe("levelsAt", { url, centre, distances, ...lens });
    const expected = takeovers.flatMap((_, i) => [[i], [i + 1]]);
    const at = takeovers.map((metres) => metres.toFixed(0)).join(", ");
    check(
      JSON.stringify(shown) === JSON.stringify(expected),
      `levels take over at ${at} m with ${JSON.stringify(lens)}`,
    );
  }
  const handovers = await probe("handovers", { url });
  check(handovers.length === 3 * (errors.length - 1), `${handovers.length} handovers in three sights`);
  for (const { sight, level, before, after } of handovers) {
    const steps = ["area", "shadow", "green"].map((key) => 100 * (after[key] / before[key] - 1));
    const [area, shadow, green] = steps.map((step) => `${step.toFixed(1)} %`);
    const passed = before.area > 300 && before.shadow > 300 && steps.every((step) => Math.abs(step) < 15);
    check(passed, `to level ${level}, ${sight}: coverage ${area}, shadow ${shadow}, brightness ${green}`);
  }
}

const server = createServer((request, response) => {
  const body = served.get(request.url);
  const type = request.url.endsWith(".js")
    ? "text/javascript"
    : request.url.includes(".")
      ? "application/octet-stream"
      : "text/html";
  response.writeHead(body ? 200 : 404, { "Content-Type": type }).end(body);
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
const origin = `http://127.0.0.1:${server.address().port}`;
const browser = await fromKit("playwright-core").chromium.launch({
  executablePath,
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
});

try {
  const page = await browser.newPage({
    viewport: picture ? { width: 1200, height: 675 } : { width: 400, height: 300 },
  });
  const complaints = [];
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (message) => {
    // The driver remarks on the test's own readbacks.
    const ours =
      ["error", "warning"].includes(message.type()) && !message.text().includes("GPU stall due to ReadPixels");
    if (ours) complaints.push(message.text());
  });
  const checkQuiet = (what) =>
    check(complaints.length === 0, [`no shader or console errors ${what}`, ...complaints.splice(0)].join("\n"));
  const probe = (name, input) => page.evaluate(([name, input]) => globalThis.probes[name](input), [name, input]);
  await page.goto(`${origin}/probes`);

  const small = ["--texture-size", "64"];
  const production = grow("production", "Oak Small", "--production", "--texture-size", "512");
  const bare = grow("bare", "Oak Small", ...small);
  const single = grow("single", "Spruce Small", "--production", "--lod", "2", "--doubled-cards", ...small);
  const all = ["trunk", "branch", "twig", "leaf tip"];
  const worst = Math.max(
    await checkWind(probe, production, all),
    await checkWind(probe, production, ["impostor"], true),
    await checkWind(probe, bare, all),
    await checkWind(probe, loosened(bare, "loose"), all),
    await checkWind(probe, single, ["trunk", "leaf tip"]),
    await checkWind(probe, grow("lowpoly", "Oak Small", "--style", "lowpoly"), ["trunk", "branch"]),
    await checkWind(probe, grow("trellis", "Trellis", ...small), ["trunk", "leaf tip"]),
  );
  console.log(`The worst wind error is ${(1000 * worst).toFixed(3)} mm.`);

  await checkLevels(probe, production);
  const thin = grow("thin", "Pine Small", "--lod", "0", "--texture-size", "256", "--set", "leaves.count=4");
  const [near, far] = await probe("coverageInMips", { url: thin.url, sides: [256, 96] });
  check(
    Math.abs(far / near - 1) < 0.1,
    `needles cover ${(100 * near).toFixed(1)} % near, and ${(100 * far).toFixed(1)} % far`,
  );
  const opaque = loosened(bare, "opaque", ({ materials }) => (materials[1].extras.sylva.translucency = 0));
  const [glowing, dark] = [await probe("backlight", { url: bare.url }), await probe("backlight", { url: opaque.url })];
  check(
    glowing > dark + 30,
    `leaves lit from behind have a green of ${glowing.toFixed(0)}, and ${dark.toFixed(0)} if opaque`,
  );
  checkQuiet("from the kit");

  served.set("/text.glb", "Not a model.");
  for (const [{ url }, reason] of [
    [loosened(bare, "foreign", ({ asset }) => delete asset.extras), "Sylva did not write it"],
    [loosened(bare, "newer", ({ asset }) => ++asset.extras.sylva.version), "newer than this kit"],
    [{ url: "/text.glb" }, "it is not glTF"],
    [loosened(bare, "lacking", ({ images }) => (images[0].uri = "absent.png")), "is missing or damaged"],
  ]) {
    const message = await probe("refusal", { url });
    check(message.includes(reason), `${url}: ${message}`);
  }
  complaints.length = 0;

  // Frames are drawn one at a time, since a software rasterizer would fall ever further behind.
  await page.addInitScript(() => (globalThis.requestAnimationFrame = (draw) => (globalThis.drawFrame = draw)));
  await page.goto(origin);
  const status = async (text) => {
    await page.waitForFunction((text) => globalThis.document.querySelector("output").textContent.includes(text), text, {
      polling: 50,
    });
    check(
      true,
      `the example says: ${await page.evaluate(() => globalThis.document.querySelector("output").textContent)}`,
    );
  };
  await page.setInputFiles("#files", { name: "<b>x.glb", mimeType: "model/gltf-binary", buffer: Buffer.from("No.") });
  await status("<b>x.glb: Cannot load");
  await page.setInputFiles("#files", production.path);
  await status("Oak_Small");
  const png = await page.evaluate(() => {
    globalThis.drawFrame(1000);
    return globalThis.document.querySelector("canvas").toDataURL();
  });
  if (picture) writeFileSync(picture, Buffer.from(png.split(",")[1], "base64"));
  checkQuiet("from the example");
} finally {
  await browser.close();
  server.close();
}
