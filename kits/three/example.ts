import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { loadSpecies, type Species, Wind } from "./sylva";

const TREES = 60;
/** The stage is built for trees of this height, and any other is scaled to it. */
const TREE_HEIGHT = 10;
const GOLDEN_ANGLE = 2.39996;
const SKY = 0xbcd6ee;

const canvas = document.querySelector("canvas")!;
const status = document.querySelector("output")!;
const picker = document.querySelector<HTMLInputElement>("#files")!;
const windSlider = document.querySelector<HTMLInputElement>("#wind")!;

const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
renderer.shadowMap.enabled = true;
renderer.toneMapping = THREE.ACESFilmicToneMapping;
renderer.toneMappingExposure = 1.5;

const camera = new THREE.PerspectiveCamera(45, 1, 0.2, 3000);
camera.position.set(2, 2.6, 16.5);
const controls = new OrbitControls(camera, canvas);
controls.target.set(0, 4.4, 0);
controls.maxDistance = 600;

const sun = new THREE.DirectionalLight(0xfff1dc, 5);
sun.position.set(70, 65, 35);
sun.castShadow = true;
sun.shadow.mapSize.setScalar(4096);
sun.shadow.bias = -0.0003;
Object.assign(sun.shadow.camera, { left: -75, right: 75, top: 75, bottom: -75, far: 220 });

const ground = new THREE.Mesh(
  new THREE.CircleGeometry(2000).rotateX(-Math.PI / 2),
  new THREE.MeshLambertMaterial({ color: 0x434c2c }),
);
ground.receiveShadow = true;

const grove = new THREE.Group();
const scene = new THREE.Scene().add(sun, new THREE.HemisphereLight(SKY, 0x77774c, 2.6), ground, grove);
scene.background = new THREE.Color(SKY);
scene.fog = new THREE.Fog(SKY, 30, 1100);

const wind = new Wind();
let planted: Species | undefined;

function plant(species: Species): void {
  planted?.dispose();
  planted = species;
  grove.clear();
  for (let i = 0; i < TREES; ++i) {
    const tree = species.createTree();
    // A sunflower's spiral, folded into the half that the camera starts by facing.
    tree.position.setFromCylindricalCoords(8 * Math.sqrt(i), i * GOLDEN_ANGLE, 0);
    if (tree.position.z > 6) tree.position.z = -tree.position.z - 6;
    tree.rotation.y = i;
    tree.scale.setScalar((TREE_HEIGHT / species.height) * (1 + 0.2 * Math.sin(7 * i)));
    grove.add(tree);
  }
}

/** Takes a tree's file, along with any images that lie beside it. */
async function open(files: File[]): Promise<void> {
  if (files.length === 0) return;
  const model = files.find(({ name }) => /\.gl(b|tf)$/i.test(name)) ?? files[0];
  const urls = new Map(files.map((file) => [encodeURIComponent(file.name), URL.createObjectURL(file)]));
  const manager = new THREE.LoadingManager().setURLModifier((url) =>
    /^(blob|data):/.test(url) ? url : (urls.get(encodeURIComponent(decodeURIComponent(url.split("/").at(-1)!))) ?? url),
  );
  status.textContent = `Loading ${model.name}…`;
  try {
    const species = await loadSpecies(encodeURIComponent(model.name), { renderer, wind, manager });
    plant(species);
    status.textContent = `${species.name}: ${species.height.toFixed(1)} m tall, levels: ${species.errors.length}`;
  } catch (error) {
    status.textContent = `${model.name}: ${(error as Error).message}`;
  }
  for (const url of urls.values()) URL.revokeObjectURL(url);
}

picker.addEventListener("change", () => void open([...(picker.files ?? [])]));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  void open([...(event.dataTransfer?.files ?? [])]);
});

function fitWindow(): void {
  renderer.setDrawingBufferSize(innerWidth, innerHeight, Math.min(devicePixelRatio, 2));
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
addEventListener("resize", fitWindow);
fitWindow();

renderer.setAnimationLoop((milliseconds) => {
  wind.time = milliseconds / 1000;
  wind.strength = windSlider.valueAsNumber;
  controls.update();
  renderer.render(scene, camera);
});
