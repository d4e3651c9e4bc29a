#include "cli/arguments.h"

#include <fmt/format.h>
#include <CLI/CLI.hpp>

#include <array>
#include <bit>
#include <charconv>

#include "assets/files.h"
#include "cli/help_pages.h"
#include "core/version.h"
#include "foliage/painter.h"
#include "tree/presets.h"

namespace sylva {
namespace {

using Text = const std::string&;

/// Of the pictures that `bench light` and `bench scaling` compare.
constexpr ivec2 kComparedSize{640, 360};
constexpr int kMaxFrames = 1'000'000;
constexpr int kMaxSamples = 65536;
constexpr double kMaxSeconds = 1e6;
constexpr double kMaxMetres = 1e6;

/// The `count` numbers that `text` holds between separators, each from `min` to `max`. Anything else is an Error that
/// asks for `wanted`. Unlike CLI11's conversions, it reads 010 as ten, rounds once, and refuses "nan".
template <typename Number>
std::vector<Number> numbersIn(const std::string& text, char separator, size_t count, Number min, Number max,
                              std::string_view wanted) {
  std::vector<Number> numbers;
  for (std::string part : CLI::detail::split(text, separator)) {
    CLI::detail::trim(part);
    Number number{};
    const char* end = part.data() + part.size();
    const auto [stop, failure] = std::from_chars(part.data() + (part.starts_with('+') ? 1 : 0), end, number);
    if (failure != std::errc{} || stop != end || !(number >= min && number <= max)) count = 0;
    numbers.push_back(number);
  }
  if (numbers.size() != count) throw Error("write {}, not \"{}\"", wanted, text);
  return numbers;
}

template <typename Number>
Number numberIn(const std::string& text, Number min, Number max) {
  const auto wanted = fmt::format("a {}number from {} to {}", std::is_integral_v<Number> ? "whole " : "", min, max);
  return numbersIn(text, ',', 1, min, max, wanted)[0];
}

ivec2 sizeIn(const std::string& text) {
  const auto wanted = fmt::format("WIDTHxHEIGHT, each from 1 to {}", kMaxPictureSide);
  const std::vector<int> sides = numbersIn(CLI::detail::to_lower(text), 'x', 2, 1, kMaxPictureSide, wanted);
  return {sides[0], sides[1]};
}

Camera cameraIn(const std::string& text) {
  const auto n = numbersIn(text, ',', 6, -kMaxMetres, kMaxMetres, "X,Y,Z,TX,TY,TZ: a position and a target in metres");
  const Camera camera{.position = vec3(n[0], n[1], n[2]), .target = vec3(n[3], n[4], n[5])};
  if (camera.position == camera.target) throw Error("the target must differ from the position");
  return camera;
}

FrameRange framesIn(const std::string& text) {
  const std::vector<int> ends =
      numbersIn(text, ':', 2, 0, kMaxFrames, fmt::format("A:B, each from 0 to {}", kMaxFrames));
  if (ends[0] >= ends[1]) throw Error("B is the frame after the last, so it must be above A");
  return {ends[0], ends[1]};
}

size_t indexIn(const std::string& text, std::span<const std::string_view> names) {
  const auto found = std::ranges::find(names, text);
  if (found == names.end()) throw Error("\"{}\" is unknown; {}", text, suggestName(text, names));
  return found - names.begin();
}

int textureSizeIn(const std::string& text) {
  const int size = numberIn(text, kMinTextureSize, kMaxTextureSize);
  if (!std::has_single_bit(static_cast<unsigned>(size))) throw Error("write a power of two, such as 1024");
  return size;
}

/// An option whose text `read` takes. An Error from `read` is bad usage.
CLI::Option* addOption(CLI::App& command, const std::string& name, const std::string& valueName,
                       const std::string& help, const std::function<void(const std::string&)>& read) {
  const auto readOrRefuse = [name, read](Text text) {
    try {
      read(text);
    } catch (const Error& error) {
      throw CLI::ValidationError(name, error.what());
    }
  };
  return command.add_option_function<std::string>(name, readOrRefuse, help)->type_name(valueName);
}

void addScene(CLI::App& command, std::string& scene) {
  command.add_option("SCENE", scene, "A built-in scene (default valley) or a .json");
}

void addSettings(CLI::App& command, std::vector<std::string>& settings) {
  command.add_option("--set", settings, "Changes one key, as often as you like; `sylva list settings` has them all")
      ->type_name("PATH=VALUE")
      ->allow_extra_args(false);
}

/// "1-8,20" is nine seeds.
std::vector<double> seedsIn(const std::string& text) {
  constexpr int kLargest = 1'000'000'000;
  constexpr size_t kMostSeeds = 10'000;
  std::vector<double> seeds;
  for (const std::string& part : CLI::detail::split(text, ',')) {
    const std::vector<int> ends = numbersIn(part, '-', part.find('-') == std::string::npos ? 1 : 2, 0, kLargest,
                                            "whole numbers and ranges, such as 1-8,20");
    if (ends.back() < ends.front()) throw Error("put the smaller number of \"{}\" first", part);
    if (seeds.size() + (ends.back() - ends.front()) >= kMostSeeds) throw Error("give at most {} seeds", kMostSeeds);
    for (int seed = ends.front(); seed <= ends.back(); ++seed) seeds.push_back(seed);
  }
  return seeds;
}

std::string withExtension(const std::string& path, std::initializer_list<std::string_view> extensions) {
  if (std::ranges::find(extensions, extensionOf(path)) != extensions.end()) return path;
  throw Error("\"{}\" must end in one of {}", path, fmt::join(extensions, ", "));
}

int levelIn(const std::string& text, std::string_view others) {
  constexpr int kLast = kMaxLevels - 1;
  return numbersIn(text, ',', 1, 0, kLast, fmt::format("0 to {}{}", kLast, others))[0];
}

void addModelOptions(CLI::App& command, ExportSettings& model) {
  addOption(command, "--max-triangles", "N", "Leaves out a tree's levels that have more",
            [&model](Text text) { model.maxTriangles = numberIn(text, 1, 1'000'000'000); });
  addOption(command, "--texture-size", "N", fmt::format("A texture's side (default {})", model.textureSize),
            [&model](Text text) { model.textureSize = textureSizeIn(text); });
  command.add_flag("--doubled-cards", model.doubledCards, "Two faces a leaf card, so both sides are lit alike");
}

void addExportOptions(CLI::App& command, ExportArguments& arguments) {
  addScene(command, arguments.scene);
  addOption(command, "-o,--output", "FILE",
            "A .glb or .gltf. A folder beside it gets the trees, their list and the heightmap",
            [&arguments](Text text) { arguments.output = withExtension(text, {".glb", ".gltf"}); })
      ->required();
  addOption(command, "--lod", "N", "The level of the trees in that file (default 0)",
            [&arguments](Text text) { arguments.forest.trees.level = levelIn(text, ""); });
  addModelOptions(command, arguments.forest.trees);
  command.add_flag("--instancing", arguments.forest.instanced, "One node for each mesh, with EXT_mesh_gpu_instancing");
  command.add_flag_callback(
      "--no-trees", [&arguments] { arguments.forest.withTrees = false; },
      "Leaves trees out of that file, for an engine that places them from the list");
  addSettings(command, arguments.settings);
}

/// Each file needs a name of its own.
void checkOutputPattern(const TreeArguments& tree) {
  const auto lacks = [&](const char* word) { return tree.output.find(word) == std::string::npos; };
  if (tree.inputs.size() > 1 && lacks("{name}")) {
    throw CLI::ValidationError(
        fmt::format(R"("{}" and "{}" are two trees; put {{name}} in the output, or quotes round a name with spaces)",
                    tree.inputs[0], tree.inputs[1]));
  }
  if (tree.seeds.size() > 1 && lacks("{seed}"))
    throw CLI::ValidationError("--seeds", "put {seed} in the output, such as -o 'oak_{seed}.glb'");
  if (tree.fileForEachLevel && lacks("{lod}"))
    throw CLI::ValidationError("--lod", "put {lod} in the output, such as -o 'oak_LOD{lod}.glb'");
}

void addTreeOptions(CLI::App& command, TreeArguments& tree) {
  constexpr double kAny = std::numeric_limits<double>::max();
  command
      .add_option("TREE", tree.inputs,
                  "Presets, Ez Tree's .json files, or .glb or .gltf files of ours; or all, for every preset")
      ->required();
  addOption(command, "-o,--output", "FILE", "A .glb, .gltf, .obj, .png or .json. It may hold {name}, {seed} and {lod}",
            [&tree](Text text) { tree.output = withExtension(text, {".glb", ".gltf", ".obj", ".png", ".json"}); })
      ->required();
  auto* seed = addOption(command, "--seed", "N", "Grows another tree of the same kind",
                         [&](Text text) { tree.seeds = numbersIn(text, ',', 1, -kAny, kAny, "a number"); });
  addOption(command, "--seeds", "LIST", "Grows one from each, such as 1-8,20", [&tree](Text text) {
    tree.seeds = seedsIn(text);
  })->excludes(seed);
  addOption(command, "--scale", "S",
            fmt::format("Metres for each of Ez Tree's units (default {})", TreeOptions().scale),
            [&tree](Text text) { tree.scale = numberIn(text, 1e-6, 1e6); });
  command.add_flag("--production", tree.production, "Detailed bark, life-size leaves, our own levels and an impostor");
  addOption(command, "--style", "STYLE", "realistic or lowpoly", [&tree](Text text) {
    constexpr std::array<std::string_view, 2> kStyles{"realistic", "lowpoly"};
    tree.style = static_cast<TreeStyle>(indexIn(CLI::detail::to_lower(text), kStyles));
  });
  addOption(command, "--season", "SEASON", "spring, summer, autumn, late_autumn or winter", [&tree](Text text) {
    tree.season = static_cast<Season>(indexIn(CLI::detail::to_lower(text), kSeasonNames));
  });
  addOption(command, "--leaf-image", "FILE", "Your own sprig: a PNG with alpha, its stalk at the bottom",
            [&tree](Text text) { tree.leafImage = text; });
  addOption(command, "--bark-folder", "FOLDER", "Your own bark: maps named as ambientCG or Poly Haven name them",
            [&tree](Text text) { tree.barkFolder = text; });
  addSettings(command, tree.settings);
  addOption(command, "--lod", "N|all|each",
            "One level of detail, from 0; all in one file (the default); or a file for each", [&tree](Text text) {
              tree.fileForEachLevel = text == "each";
              if (text != "all" && text != "each") tree.model.level = levelIn(text, ", all or each");
            });
  addModelOptions(command, tree.model);
  addOption(command, "--textures", "WHERE",
            "embedded, or shared in a folder named textures (the default for several files)", [&tree](Text text) {
              constexpr std::array<std::string_view, 2> kPlaces{"embedded", "shared"};
              tree.sharedTextures = indexIn(text, kPlaces) == 1;
            });
  addOption(command, "--size", "WxH", fmt::format("PNG: its size (default {}x{})", tree.size.x, tree.size.y),
            [&tree](Text text) { tree.size = sizeIn(text); });
}

void addQuality(CLI::App& command, std::optional<Quality>& quality) {
  addOption(command, "--quality", "TIER", "low, medium, high or ultra",
            [&quality](Text text) { quality = static_cast<Quality>(indexIn(text, kQualityNames)); });
}

/// What `render` and `bench` share. Returns the `--flight` flag.
CLI::Option* addViewOptions(CLI::App& command, RenderArguments& render) {
  auto* shot =
      command.add_option("--shot", render.shot, "One of the scene's cameras; see `sylva list`")->type_name("NAME");
  auto* camera = addOption(command, "--camera", "X,Y,Z,TX,TY,TZ", "A position and a target, in metres",
                           [&render](Text text) { render.camera = cameraIn(text); });
  addOption(command, "--size", "WxH",
            fmt::format("In pixels (default {}x{}; less with no GPU)", kUsualSize.x, kUsualSize.y),
            [&render](Text text) { render.size = sizeIn(text); });
  addQuality(command, render.quality);
  addOption(command, "--time", "T", "The wind's time, in seconds",
            [&render](Text text) { render.time = numberIn(text, 0.0, kMaxSeconds); });
  command
      .add_option("--view", render.view, "Shows albedo, normal, depth, level, motion, indirect, probes, ao or cascades")
      ->type_name("NAME");
  addOption(command, "--samples", "N", "How many frames are blended into a still, or paths into a reference's pixel",
            [&render](Text text) { render.samples = numberIn(text, 1, kMaxSamples); });
  addSettings(command, render.settings);
  return command.add_flag("--flight", render.flight, "Follows the scene's flight")->excludes(shot)->excludes(camera);
}

void addRenderOptions(CLI::App& command, RenderArguments& render) {
  addScene(command, render.scene);
  command
      .add_option("-o,--output", render.output,
                  "A .png, a .jpg or an .exr of linear radiance; with --flight, also an .mp4")
      ->type_name("FILE")
      ->required();
  auto* flight = addViewOptions(command, render);
  addOption(command, "--frames", "A:B", "The flight's frames from A up to, but not including, B", [&render](Text text) {
    render.frames = framesIn(text);
  })->needs(flight);
  addOption(command, "--fps", "N", "The flight's frames a second (default 30)", [&render](Text text) {
    render.framesPerSecond = numberIn(text, 1.0, 240.0);
  })->needs(flight);
  command.add_flag("--reference", render.reference, "Path-traces the picture on the CPU, as the truth to compare with");
}

void addStudioOptions(CLI::App& command, ViewArguments& view) {
  command.add_option("SCENE|TREE", view.subject,
                     "A preset, a built-in scene, a .json of either kind, or a .glb or .gltf of ours");
  command.add_option("--shot", view.shot, "Where a scene's camera starts")->type_name("NAME");
  addQuality(command, view.quality);
  addOption(command, "--size", "WxH", "The window's", [&view](Text text) { view.size = sizeIn(text); });
}

void addBakeOptions(CLI::App& command, RenderArguments& render) {
  addScene(command, render.scene);
  addQuality(command, render.quality);
  addSettings(command, render.settings);
}

void addBenchOptions(CLI::App& command, BenchArguments& bench) {
  command.add_option(
      "TARGET", bench.target,
      "trees, sketch, export, bakes, levels, light, scaling, a built-in scene (default valley) or a .json");
  command.add_option("SUBJECT", bench.subject,
                     "With levels, sketch or export, a preset; with light or scaling, a scene");
  command.add_flag("--json", bench.json, "Prints JSON in place of a table");
  addOption(command, "--frames", "N", "How many frames to time",
            [&bench](Text text) { bench.frames = numberIn(text, 1, kMaxFrames); });
  addViewOptions(command, bench.render);
}

/// CLI11 would say only that a command is required.
void checkCommandName(CLI::App& app, const std::string& typed) {
  std::vector<std::string_view> names;
  for (const CLI::App* command : app.get_subcommands({})) names.emplace_back(command->get_name());
  if (!typed.starts_with('-') && std::ranges::find(names, typed) == names.end()) {
    throw CLI::ValidationError(fmt::format("there is no command \"{}\"; {}", typed, suggestName(typed, names)));
  }
}

}  // namespace

Arguments parseArguments(int argc, const char* const* argv) {
  CLI::App app("Sylva grows trees and draws forests.", "sylva");
  app.set_version_flag("--version", fmt::format("sylva {}", kVersion), "Print the version and exit");
  app.require_subcommand(1);
  Arguments chosen;
  const auto addCommand = [&](const char* name, const char* help, const auto& arguments) -> CLI::App& {
    return *app.add_subcommand(name, help)->callback([&chosen, &arguments] { chosen = arguments; });
  };

  ListArguments list;
  addOption(addCommand("list", "Lists presets, scenes, shots and GPUs", list), "TOPIC", "TEXT",
            "Only presets, scenes, shots or gpus; or a page: settings, tree-schema, scene-schema, man or completion",
            [&](Text text) {
              std::vector<std::string_view> topics{"presets", "scenes", "shots", "gpus"};
              topics.insert(topics.end(), kPageTopics.begin(), kPageTopics.end());
              list.topic = topics[indexIn(CLI::detail::to_lower(text), topics)];
              if (list.topic == "man") list.page = manPage(app);
              if (list.topic == "completion") list.page = bashCompletion(app);
            });
  TreeArguments tree;
  addTreeOptions(addCommand("tree", "Grows a tree and writes it as a model, a picture or options", tree), tree);
  ExportArguments forest;
  addExportOptions(addCommand("export", "Writes a scene's land, props and trees for another engine", forest), forest);
  RenderArguments render;
  addRenderOptions(addCommand("render", "Draws a scene", render), render);
  ViewArguments view;
  addStudioOptions(addCommand("view", "Opens the studio, to tune a tree or walk in a forest", view), view);
  InitArguments init;
  addCommand("init", "Writes a commented scene to start from", init)
      .add_option("FILE", init.output, "The .json to make; it must not exist")
      ->required();
  BakeArguments bake;
  addBakeOptions(addCommand("bake", "Fills the cache with a scene's trees, textures and probes", bake), bake.render);
  BenchArguments bench;
  addBenchOptions(addCommand("bench", "Measures the generator, the bakes or the renderer", bench), bench);

  try {
    if (argc > 1) checkCommandName(app, argv[1]);
    app.parse(argc, argv);
    if (auto* grown = std::get_if<TreeArguments>(&chosen)) {
      if (grown->inputs == std::vector<std::string>{"all"})
        grown->inputs.assign(presetNames().begin(), presetNames().end());
      checkOutputPattern(*grown);
    }
  } catch (const CLI::Success& request) {
    return Finished{app.exit(request)};
  } catch (const CLI::ParseError& error) {
    const auto commands = app.get_subcommands();
    if (argc <= 1) {
      fmt::print(stderr, "{}", app.help());
    } else {
      fmt::print(stderr, "sylva: {}\nSee `sylva {}--help`.\n", error.what(),
                 commands.empty() ? "" : commands.front()->get_name() + " ");
    }
    return Finished{kExitUsage};
  }
  if (auto* timed = std::get_if<BenchArguments>(&chosen)) {
    if (!timed->comparesPictures()) {
      timed->render.scene = timed->target;
    } else {
      if (!timed->subject.empty()) timed->render.scene = timed->subject;
      if (!timed->render.size) timed->render.size = kComparedSize;
    }
  }
  return chosen;
}

}  // namespace sylva
