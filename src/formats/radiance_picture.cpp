#include "formats/radiance_picture.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>
#include <stb_image.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>

#include "core/error.h"
#include "formats/picture.h"

namespace sylva {
namespace {

constexpr std::array<const char*, 3> kChannels{"R", "G", "B"};

/// stb reads a file that is cut short as if it were whole, so this tells when it has asked for more than there is.
struct WatchedBytes {
  std::string_view left;
  bool overran = false;

  static int read(void* user, char* data, int size) {
    auto& bytes = *static_cast<WatchedBytes*>(user);
    if (bytes.left.empty()) {
      // As a run's length, 1 ends stb's loop; the 0 that it would make up never does.
      bytes.overran = true;
      std::memset(data, 1, size);
      return size;
    }
    const size_t count = bytes.left.copy(data, size);
    bytes.left.remove_prefix(count);
    return static_cast<int>(count);
  }
  static void skip(void* user, int count) {
    std::string_view& left = static_cast<WatchedBytes*>(user)->left;
    left.remove_prefix(std::min<size_t>(count, left.size()));
  }
  static int ended(void* user) { return static_cast<WatchedBytes*>(user)->overran; }
};

Image<vec3> decodeHdr(std::string_view bytes, std::string_view source) {
  int width = 0;
  int height = 0;
  if (stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()), &width,
                            &height, nullptr) == 0) {
    refuseDamagedPicture(source, "its header is not that of an RGBE picture with rows from the top");
  }
  checkPictureSize(width, height, source);
  constexpr stbi_io_callbacks kCallbacks{WatchedBytes::read, WatchedBytes::skip, WatchedBytes::ended};
  WatchedBytes watched{bytes};
  const std::unique_ptr<float, decltype(&stbi_image_free)> pixels(
      stbi_loadf_from_callbacks(&kCallbacks, &watched, &width, &height, nullptr, 3), stbi_image_free);
  if (watched.overran) refuseDamagedPicture(source, "it ends before its last row");
  if (!pixels) refuseDamagedPicture(source, stbi_failure_reason());
  Image<vec3> image(width, height);
  std::memcpy(image.pixels.data(), pixels.get(), image.pixels.size() * sizeof(vec3));
  return image;
}

Imf::Slice sliceOf(const Image<vec3>& image, int channel, const Imath::Box2i& window) {
  return Imf::Slice::Make(Imf::FLOAT, &image.pixels[0][channel], window, sizeof(vec3));
}

/// Calls `read` with the open file and a blank picture of its size.
template <typename Pixel, typename Read>
Image<Pixel> readExr(std::string_view bytes, std::string_view source, int maxSide, const Read& read) {
  try {
    Imf::StdISStream stream;
    stream.str(std::string(bytes));
    Imf::InputFile file(stream);
    const Imath::Box2i window = file.header().dataWindow();
    checkPictureSize(int64_t{window.max.x} - window.min.x + 1, int64_t{window.max.y} - window.min.y + 1, source,
                     maxSide);
    Image<Pixel> image(window.max.x - window.min.x + 1, window.max.y - window.min.y + 1);
    read(file, image);
    return image;
  } catch (const Iex::BaseExc& error) {
    refuseDamagedPicture(source, error.what());
  }
}

void readColours(Imf::InputFile& file, Image<vec3>& image, std::string_view source) {
  const Imath::Box2i window = file.header().dataWindow();
  const Imf::ChannelList& channels = file.header().channels();
  const bool grey = channels.findChannel("Y") != nullptr && channels.findChannel("RY") == nullptr;
  Imf::FrameBuffer buffer;
  for (int i = 0; i < (grey ? 1 : 3); ++i) {
    const char* name = grey ? "Y" : kChannels[i];
    if (channels.findChannel(name) == nullptr) {
      throw Error("{}: it has no channel named {}; save it as plain RGB, with no layers", source, name);
    }
    buffer.insert(name, sliceOf(image, i, window));
  }
  file.setFrameBuffer(buffer);
  file.readPixels(window.min.y, window.max.y);
  if (grey) std::ranges::for_each(image.pixels, [](vec3& pixel) { pixel = vec3(pixel.r); });
}

std::string bytesOfExr(const Imf::Header& header, const Imf::FrameBuffer& buffer) {
  Imf::StdOSStream stream;
  {
    // The file is whole only once this is destroyed.
    Imf::OutputFile file(stream, header);
    file.setFrameBuffer(buffer);
    file.writePixels(header.dataWindow().max.y + 1);
  }
  return stream.str();
}

}  // namespace

Image<vec3> decodeRadiance(std::string_view bytes, std::string_view source) {
  if (bytes.starts_with("#?")) return decodeHdr(bytes, source);
  if (!bytes.starts_with(kExrSignature)) throw Error("{}: it is neither a Radiance .hdr nor an OpenEXR file", source);
  return readExr<vec3>(bytes, source, kMaxImageSide,
                       [&](Imf::InputFile& file, Image<vec3>& image) { readColours(file, image, source); });
}

ExrChannel decodeExrChannel(std::string_view bytes, std::string_view source, int maxSide,
                            const std::function<std::string(std::span<const std::string>)>& choose) {
  ExrChannel result;
  result.image = readExr<float>(bytes, source, maxSide, [&](Imf::InputFile& file, Image<float>& image) {
    const Imf::ChannelList& channels = file.header().channels();
    std::vector<std::string> names;
    for (auto channel = channels.begin(); channel != channels.end(); ++channel) names.emplace_back(channel.name());
    const std::string name = choose(names);
    result.bits = channels[name].type == Imf::HALF ? 16 : 32;
    const Imath::Box2i window = file.header().dataWindow();
    Imf::FrameBuffer buffer;
    buffer.insert(name, Imf::Slice::Make(Imf::FLOAT, image.pixels.data(), window));
    file.setFrameBuffer(buffer);
    file.readPixels(window.min.y, window.max.y);
  });
  return result;
}

std::string encodeExr(const Image<vec3>& picture) {
  Imf::Header header(picture.width, picture.height);
  Imf::FrameBuffer buffer;
  for (int i = 0; i < 3; ++i) {
    header.channels().insert(kChannels[i], Imf::Channel(Imf::FLOAT));
    buffer.insert(kChannels[i], sliceOf(picture, i, header.dataWindow()));
  }
  return bytesOfExr(header, buffer);
}

std::string encodeExr(const Image<float>& picture) {
  Imf::Header header(picture.width, picture.height);
  header.channels().insert("Y", Imf::Channel(Imf::FLOAT));
  Imf::FrameBuffer buffer;
  buffer.insert("Y", Imf::Slice::Make(Imf::FLOAT, picture.pixels.data(), header.dataWindow()));
  return bytesOfExr(header, buffer);
}

}  // namespace sylva
