#pragma once

#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "foliage/prop_model.h"
#include "foliage/tree_model.h"

// Values as bytes for the cache. Only the build that wrote them reads them, so they are laid out as in memory.

namespace sylva {

struct ByteWriter {
  std::string bytes;

  void move(const void* data, size_t size) { bytes.append(static_cast<const char*>(data), size); }
  void count(const auto& list) {
    const size_t size = list.size();
    move(&size, sizeof size);
  }
};

struct ByteReader {
  std::string_view rest;
  bool failed = false;

  void move(void* data, size_t size) {
    failed = failed || size > rest.size();
    if (failed || size == 0) return;
    std::memcpy(data, rest.data(), size);
    rest.remove_prefix(size);
  }
  void count(auto& list) {
    size_t size = 0;
    move(&size, sizeof size);
    failed = failed || size > rest.size();
    if (!failed) list.resize(size);
  }
};

/// Writes or reads a plain value, a list, or a struct for which there is a `transferMembers`.
template <typename Stream, typename Value>
void transfer(Stream& stream, Value& value) {
  if constexpr (std::is_trivially_copyable_v<Value>) {
    stream.move(&value, sizeof value);
  } else if constexpr (requires { value.data(); }) {
    stream.count(value);
    if constexpr (std::is_trivially_copyable_v<typename Value::value_type>) {
      stream.move(value.data(), value.size() * sizeof(typename Value::value_type));
    } else {
      for (auto& element : value) transfer(stream, element);
    }
  } else {
    transferMembers(stream, value);
  }
}

void transferEach(auto& stream, auto&... values) { (transfer(stream, values), ...); }

template <typename Value, typename... Types>
concept OneOf = (std::is_same_v<std::remove_const_t<Value>, Types> || ...);

// A structured binding names every member, so a struct that gains one fails to compile here.

void transferMembers(auto& stream, OneOf<ModelPart, ModelLevel> auto& value) {
  auto& [a, b] = value;
  transferEach(stream, a, b);
}

void transferMembers(auto& stream, OneOf<Image<Rgba8>, Image<uint8_t>> auto& value) {
  auto& [a, b, c] = value;
  transferEach(stream, a, b, c);
}

void transferMembers(auto& stream, OneOf<Model, TextureSet, TreeModel, PropModel> auto& value) {
  auto& [a, b, c, d] = value;
  transferEach(stream, a, b, c, d);
}

void transferMembers(auto& stream, OneOf<TextureName> auto& value) {
  auto& [a, b, c, d, e] = value;
  transferEach(stream, a, b, c, d, e);
}

void transferMembers(auto& stream, OneOf<PackedTexture> auto& value) {
  auto& [a, b, c, d, e, f, g] = value;
  transferEach(stream, a, b, c, d, e, f, g);
}

void transferMembers(auto& stream, OneOf<Mesh> auto& value) {
  auto& [a, b, c, d, e, f, g, h] = value;
  transferEach(stream, a, b, c, d, e, f, g, h);
}

std::string toBytes(const auto&... values) {
  ByteWriter writer;
  transferEach(writer, values...);
  return std::move(writer.bytes);
}

/// None unless the bytes hold exactly one such value.
template <typename Value>
std::optional<Value> fromBytes(std::string_view bytes) {
  ByteReader reader{bytes};
  Value value{};
  transfer(reader, value);
  if (reader.failed || !reader.rest.empty()) return std::nullopt;
  return value;
}

}  // namespace sylva
