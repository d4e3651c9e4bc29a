#include "assets/texture_cache.h"

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>

#include "assets/files.h"
#include "core/error.h"
#include "core/parallel.h"
#include "foliage/pack.h"
#include "foliage/painter.h"

namespace sylva {
namespace {

namespace fs = std::filesystem;

constexpr int kSize = 32;
constexpr size_t kAnyLength = 1 << 20;

/// Points every variable that names a cache into a new folder, and restores them afterwards.
class TextureCache : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_NE(mkdtemp(root.data()), nullptr);
    for (const char* name : {"SYLVA_CACHE_DIR", "XDG_CACHE_HOME", "HOME"}) {
      const char* value = std::getenv(name);
      saved_.emplace_back(name, value == nullptr ? "" : value);
      setenv(name, (root + "/" + name).c_str(), 1);
    }
  }

  void TearDown() override {
    for (const auto& [name, value] : saved_) value.empty() ? unsetenv(name) : setenv(name, value.c_str(), 1);
    fs::remove_all(root);
  }

  [[nodiscard]] std::vector<std::string> entries(const std::string& folder = "") const {
    std::vector<std::string> paths;
    for (const auto& entry : fs::recursive_directory_iterator(root + folder)) {
      if (entry.is_regular_file()) paths.push_back(entry.path());
    }
    return paths;
  }

  std::string root = testing::TempDir() + "sylva-cache-XXXXXX";
  const TextureName oak{TextureKind::Sprig, "oak"};
  const PackedTexture expected = packTexture(paintTexture(oak, kSize), oak.kind);

 private:
  std::vector<std::pair<const char*, std::string>> saved_;
};

}  // namespace

TEST_F(TextureCache, ReadsBackWhatItWroteWithoutPainting) {
  EXPECT_TRUE(loadTexture(oak, kSize) == expected);
  const std::string oakEntry = entries().at(0);
  const TextureName ash{TextureKind::Sprig, "ash"};
  EXPECT_FALSE(loadTexture(ash, kSize) == expected);
  for (const std::string& entry : entries()) writeFile(entry, readFile(oakEntry, kAnyLength));
  EXPECT_TRUE(loadTexture(ash, kSize) == expected);
}

TEST_F(TextureCache, KeepsKindsAndSizesApart) {
  loadTexture(oak, kSize);
  loadTexture(oak, 2 * kSize);
  loadTexture({TextureKind::Bark, "oak"}, kSize);
  EXPECT_EQ(entries().size(), 3);
}

TEST_F(TextureCache, MendsADamagedEntry) {
  loadTexture(oak, kSize);
  const std::string entry = entries().at(0);
  const std::string whole = readFile(entry, kAnyLength);
  std::string flipped = whole;
  flipped[whole.size() / 2] ^= 1;
  for (const std::string& damaged : {std::string(), whole.substr(0, whole.size() - 1), whole + "x", whole + whole,
                                     flipped, std::string(kAnyLength, 'x')}) {
    writeFile(entry, damaged);
    EXPECT_TRUE(loadTexture(oak, kSize) == expected);
    EXPECT_TRUE(readFile(entry, kAnyLength) == whole);
  }
}

TEST_F(TextureCache, WorksWhenItCannotBeWrittenOrIsOff) {
  writeFile(root + "/SYLVA_CACHE_DIR", "a file where the folder should be");
  EXPECT_TRUE(loadTexture(oak, kSize) == expected);
  setenv("SYLVA_CACHE_DIR", "off", 1);
  EXPECT_TRUE(loadTexture(oak, kSize) == expected);
  EXPECT_EQ(entries().size(), 1);
  EXPECT_FALSE(fs::exists("off"));
}

TEST_F(TextureCache, FallsBackToTheUsersCacheFolder) {
  unsetenv("SYLVA_CACHE_DIR");
  loadTexture(oak, kSize);
  EXPECT_EQ(entries("/XDG_CACHE_HOME/sylva").size(), 1);
  unsetenv("XDG_CACHE_HOME");
  loadTexture(oak, kSize);
  EXPECT_EQ(entries("/HOME/.cache/sylva").size(), 1);
}

TEST_F(TextureCache, ServesManyThreadsAtOnce) {
  parallelFor(8, [&](size_t) { EXPECT_TRUE(loadTexture(oak, kSize) == expected); });
  EXPECT_EQ(entries().size(), 1);
}

TEST_F(TextureCache, RefusesABadRequestBeforeTouchingTheDisk) {
  EXPECT_THROW(loadTexture({TextureKind::Bark, "../oak"}, kSize), Error);
  EXPECT_THROW(loadTexture(oak, 1 << 30), Error);
  EXPECT_TRUE(fs::is_empty(root));
}

}  // namespace sylva
