// node validate.mjs SYLVA: exports every preset and some odd trees, and has Khronos's validator judge each file.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const SKIPPED = 77;
const WARNING = 1;

const { default: validator } = await import("gltf-validator").catch(() => {
  console.log("The validator is not installed, so this test is skipped; scripts/test installs it.");
  process.exit(SKIPPED);
});
const sylva = (...words) => execFileSync(process.argv[2], words, { encoding: "utf8" });
const set = (...settings) => settings.flatMap((setting) => ["--set", setting]);

const presets = sylva("list", "presets").trim().split("\n");
const cases = [
  ...presets.map((preset) => ({ words: [preset] })),
  { words: ["Trellis", "--production"], extension: "gltf" },
  { words: ["Spruce Small", "--production", "--doubled-cards"] },
  { words: ["Ash Small", "--production", ...set("leaves.count=0", "bark.flatShading=true")] },
  { words: ["Oak Small", "--style", "lowpoly"] },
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
process.env.SYLVA_CACHE_DIR = folder;
process.on("exit", () => rmSync(folder, { recursive: true }));
for (const { words, extension = "glb", minVertices = 1 } of cases) {
  const file = join(folder, `tree.${extension}`);
  sylva("tree", ...words, "--texture-size", "32", "-o", file);
  const { issues, info } = await validator.validateBytes(new Uint8Array(readFileSync(file)), { maxIssues: 0 });
  const faults = issues.messages.filter((issue) => issue.severity <= WARNING);
  const passed = faults.length === 0 && info.totalVertexCount >= minVertices;
  console.log(`${passed ? "ok    " : "FAILED"} ${words.join(" ")}: ${info?.totalVertexCount} vertices`);
  for (const fault of faults.slice(0, 5)) console.log(`  ${fault.code} at ${fault.pointer}: ${fault.message}`);
  if (!passed) process.exitCode = 1;
}
