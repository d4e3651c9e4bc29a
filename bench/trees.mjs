// Run by bench/trees. Both sides report, for each preset, the median time of 41 runs after 10 to warm up. They take
// turns for three rounds and keep their best median, so that a busy moment counts against neither.

import { execFileSync } from 'node:child_process';

const WARM_UPS = 10;
const RUNS = 41;
const ROUNDS = 3;

// Ez Tree starts loading its pictures on import. They never arrive here, and generate() does not wait for them.
globalThis.document = { createElementNS: () => ({ addEventListener() {}, removeEventListener() {} }) };
const { Tree, TreePreset } = await import('@dgreenheck/ez-tree');

function timeEzTree(name) {
  if (!TreePreset[name]) throw new Error(`Ez Tree has no preset "${name}"`);
  const tree = new Tree();
  tree.loadPreset(name);
  const times = Array.from({ length: WARM_UPS + RUNS }, () => {
    const usage = process.cpuUsage();
    const start = performance.now();
    tree.generate();
    const wall = performance.now() - start;
    const { user, system } = process.cpuUsage(usage);
    // Wall time would charge Ez Tree for other programs, and processor time for Node's helper threads.
    return Math.min(wall, (user + system) / 1000);
  });
  return times.slice(WARM_UPS).sort((a, b) => a - b)[RUNS >> 1];
}

const best = new Map();
for (let round = 0; round < ROUNDS; round++) {
  const { presets } = JSON.parse(execFileSync(process.argv[2], ['bench', 'trees', '--json']));
  for (const { name, lod0_ms } of presets) {
    const before = best.get(name) ?? { ezTree: Infinity, sylva: Infinity };
    best.set(name, { ezTree: Math.min(before.ezTree, timeEzTree(name)), sylva: Math.min(before.sylva, lod0_ms) });
  }
}

const printRow = (name, ...cells) => console.log(name.padEnd(16) + cells.map((cell) => cell.padStart(13)).join(''));
const printTimes = (name, { ezTree, sylva }) =>
  printRow(name, ezTree.toFixed(3), sylva.toFixed(3), (ezTree / sylva).toFixed(1));
const geometricMean = (side) =>
  Math.exp([...best.values()].reduce((sum, times) => sum + Math.log(times[side]), 0) / best.size);

printRow(`Node ${process.version}`, 'Ez Tree, ms', 'Sylva, ms', 'Ratio');
best.forEach((times, name) => printTimes(name, times));
printTimes('Geometric mean', { ezTree: geometricMean('ezTree'), sylva: geometricMean('sylva') });
