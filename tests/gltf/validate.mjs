// node validate.mjs SYLVA presets|oddities|valley: exports those, and has Khronos's validator judge each file.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

const SKIPPED = 77;
const WARNING = 1;

const { default: validator } = await import("gltf-validator").catch(() => {
  console.log("The validator is not installed, so this test is skipped; scripts/test installs it.");
  process.exit(SKIPPED);
});
const sylva = (...words) => execFileSync(process.argv[2], words, { encoding: "utf8" });
const set = (...settings) => settings.flatMap((setting) => ["--set", setting]);

const oddities = [
  { words: ["Trellis", "--production"], extension: "gltf" },
  { words: ["Spruce Small", "--production", "--doubled-cards"] },
  { words: ["Ash Small", "--production", ...set("leaves.count=0", "bark.flatShading=true")] },
  { words: ["Oak Small", "--max-triangles", "2000"] },
  { words: ["Pine Small", "--style", "lowpoly", "--lod", "2"] },
  { words: ["Trellis"], extension: "gltf" },
  { words: ["Oak Small", "--lod", "2", "--doubled-cards"] },
  { words: ["Oak Small", "--scale", "0.000001"] },
  { words: ["Oak Small", "--scale", "1000000"] },
  { words: ["Oak Large", "--lod", "0", ...set("leaves.count=60")], minVertices: 65536 },
  { words: ["Pine Small", ...set("leaves.count=0")] },
  { words: ["Ash Small", ...set("branch.levels=0", "bark.textured=false", "leaves.alphaTest=-1")] },
  { words: ["Ash Small", ...set("bark.flatShading=true", "leaves.roundedNormals=false", "bark.textureScale.y=0")] },
  { words: ["Ash Small", ...set("sylva.barkUv=continuous", "sylva.barkRepeat=1", "branch.taper.0=1")] },
  // At this size a rounded normal of the second card cancels to nothing.
  { words: ["Bush 1", ...set("leaves.size=2", "leaves.sizeVariance=0", "leaves.billboard=double")] },
  { words: ["Bush 1", ...set("leaves.size=0")] },
];

const folder = mkdtempSync(join(tmpdir(), "sylva-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
const SMALL = ["--texture-size", "32"];

async function judge(file, label, minVertices = 1) {
  const { issues, info } = await validator.validateBytes(new Uint8Array(readFileSync(file)), {
    maxIssues: 0,
    externalResourceFunction: async (uri) => new Uint8Array(readFileSync(join(dirname(file), decodeURIComponent(uri)))),
  });
  const faults = issues.messages.filter((issue) => issue.severity <= WARNING);
  const passed = faults.length === 0 && info.totalVertexCount >= minVertices;
  console.log(`${passed ? "ok    " : "FAILED"} ${label}: ${info?.totalVertexCount} vertices`);
  for (const fault of faults.slice(0, 5)) console.log(`  ${fault.code} at ${fault.pointer}: ${fault.message}`);
  if (!passed) process.exitCode = 1;
}

const suites = {
  async presets() {
    for (const look of [[], ["--production"], ["--style", "lowpoly"]]) {
      const files = sylva("tree", "all", ...look, ...SMALL, "-o", join(folder, "{name}.glb")).trim().split("\n");
      for (const file of files) await judge(file, `${file} ${look.join(" ")}`);
    }
  },

  async oddities() {
    for (const { words, extension = "glb", minVertices } of oddities) {
      const file = join(folder, `tree.${extension}`);
      sylva("tree", ...words, ...SMALL, "-o", file);
      await judge(file, words.join(" "), minVertices);
    }
  },

  async valley() {
    const file = join(folder, "valley.glb");
    for (const words of [[], ["--instancing", "--lod", "2"]]) {
      sylva("export", "valley", ...words, ...SMALL, ...set("render.quality=low"), "-o", file);
      await judge(file, `the valley ${words.join(" ")}`, 100000);
    }
    const trees = join(folder, "valley_files", "trees");
    for (const name of readdirSync(trees)) if (name.endsWith(".glb")) await judge(join(trees, name), name);
  },
};
await suites[process.argv[3]]();
