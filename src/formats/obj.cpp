#include "formats/obj.h"

#include <fmt/format.h>

#include <iterator>

#include "core/colour.h"
#include "core/tangents.h"
#include "core/version.h"
#include "formats/names.h"

namespace sylva {
namespace {

/// Some programs take opacity from a picture's alpha, and some from its grey.
Image<Rgba8> opacityOf(Image<Rgba8> colour) {
  for (Rgba8& pixel : colour.pixels) pixel = Rgba8(pixel.a);
  return colour;
}

/// For programs that read no vertex colours. White if there are none.
vec3 meanOfVertices(const std::vector<vec3>& colours) {
  if (colours.empty()) return vec3(1);
  glm::dvec3 sum(0);
  for (const vec3& colour : colours) sum += glm::dvec3(colour);
  return vec3(sum / static_cast<double>(colours.size()));
}

std::string materialText(const TreeExport& tree, const ModelPart& part, const std::string& name,
                         const ImageStore& images) {
  const Material& material = tree.finished.materials[part.material];
  const vec3 colour = glm::min(material.tint * meanOfVertices(part.mesh.colours), 1.0F);
  std::string text = fmt::format("newmtl {}\nKd {} {} {}\nKs 0 0 0\nillum 1\n", name, colour.r, colour.g, colour.b);
  if (material.texture == kNoTexture) return text;
  const TextureSet& maps = tree.finished.textures[material.texture];
  const auto add = [&](const char* statement, const char* map, const Image<Rgba8>& image, PngChannels channels) {
    text += fmt::format("{} {}\n", statement, images.share(map, images.encode(image, channels)));
  };
  const bool cutOut = material.surface != Surface::Bark;
  add("map_Kd", "colour", maps.colour, cutOut ? PngChannels::Rgba : PngChannels::Rgb);
  if (cutOut) add("map_d", "opacity", opacityOf(maps.colour), PngChannels::Rgba);
  if (cutOut || tree.tree.options.continuousBark()) add("norm", "normal", maps.normal, PngChannels::Rgb);
  return text;
}

void addVertices(std::string& text, const Mesh& mesh, float stretch) {
  const auto out = std::back_inserter(text);
  for (size_t i = 0; i < mesh.positions.size(); ++i) {
    const vec3& p = mesh.positions[i];
    const vec3 normal = unitNormal(mesh.normals[i]);
    const vec2 uv = mesh.uvs.empty() ? vec2(0) : mesh.uvs[i];
    fmt::format_to(out, "v {} {} {}", p.x, p.y, p.z);
    for (int c = 0; c < 3 && !mesh.colours.empty(); ++c)
      fmt::format_to(out, " {:.4f}", linearToSrgb(std::min(mesh.colours[i][c], 1.0F)));
    fmt::format_to(out, "\nvt {} {}\nvn {:.4f} {:.4f} {:.4f}\n", uv.x, uv.y / stretch, normal.x, normal.y, normal.z);
  }
}

}  // namespace

ObjFiles writeTreeObj(const TreeExport& tree, std::string_view materialsFile, const ImageStore& images) {
  const std::string name = plainName(tree.tree.name);
  const TreeOptions& options = tree.tree.options;
  ObjFiles files{fmt::format("# Sylva {}. Metres, with +Y up.\nmtllib {}\no {}\n", kVersion, materialsFile, name)};
  size_t first = 1;
  for (const ModelPart& part : tree.finished.model.levels[0].parts) {
    const Mesh& mesh = part.mesh;
    const bool leaf = tree.finished.materials[part.material].surface == Surface::Leaf;
    const std::string material = fmt::format("{}_{}{}", name, leaf ? "Leaves" : "Solid", part.material);
    files.materials += materialText(tree, part, material, images) + '\n';
    const bool stretches =
        !leaf && !options.continuousBark() && !tree.barkIsStretched && options.bark.textureScale.y != 0;
    addVertices(files.model, mesh, stretches ? static_cast<float>(options.bark.textureScale.y) : 1);
    files.model += fmt::format("usemtl {}\n", material);
    const auto addFace = [&](size_t a, size_t b, size_t c) {
      fmt::format_to(std::back_inserter(files.model), "f {0}/{0}/{0} {1}/{1}/{1} {2}/{2}/{2}\n",
                     first + mesh.indices[a], first + mesh.indices[b], first + mesh.indices[c]);
    };
    for (size_t i = 0; i < mesh.indices.size(); i += 3) {
      addFace(i, i + 1, i + 2);
      if (leaf && tree.doubledCards) addFace(i + 2, i + 1, i);
    }
    first += mesh.positions.size();
  }
  return files;
}

}  // namespace sylva
