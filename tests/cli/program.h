#pragma once

#include <sys/wait.h>

#include "assets/files.h"
#include "support/errors.h"
#include "support/scratch_folder.h"

namespace sylva::test {

inline constexpr size_t kAnySize = size_t{1} << 30;

struct Outcome {
  int exitCode = 0;
  std::string out;
  std::string err;
};

/// Each test has a folder to run in, and no Vulkan driver unless it asks for one.
class Cli : public testing::Test {
 protected:
  /// Runs a line of shell in the folder. There `$S` is the program.
  Outcome shell(const std::string& commands) {
    const char* driver = validated ? "SYLVA_VALIDATE=1" : "";
    const char* vulkan = withDriver ? driver : "VK_ICD_FILENAMES=absent.json VK_DRIVER_FILES=absent.json";
    const std::string line = fmt::format("cd '{0}' && export S='" SYLVA_PROGRAM
                                         "' SYLVA_CACHE_DIR='{1}' {2} && ({3}) >'{1}/out' 2>'{1}/err'",
                                         folder.path(), streams.path(), vulkan, commands);
    const int status = std::system(line.c_str());  // NOLINT(bugprone-command-processor): a user has a shell
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, readFile(streams / "out", kAnySize),
            readFile(streams / "err", kAnySize)};
  }

  Outcome sylva(const std::string& words) { return shell("\"$S\" " + words); }

  /// What a command that must succeed prints.
  std::string resultOf(const std::string& words) {
    const Outcome outcome = sylva(words);
    EXPECT_EQ(outcome.exitCode, 0) << words << ": " << outcome.err;
    return outcome.out;
  }

  void expectRefusal(int exitCode, const std::string& words, std::initializer_list<std::string_view> parts) {
    const Outcome outcome = sylva(words);
    EXPECT_EQ(outcome.exitCode, exitCode) << words;
    EXPECT_EQ(outcome.out, "") << words;
    EXPECT_TRUE(mentions(outcome.err, parts)) << words;
  }

  std::string file(const std::string& name) { return readFile(folder / name, kAnySize); }

  ScratchFolder folder;
  ScratchFolder streams;
  bool withDriver = false;
  bool validated = true;
};

inline constexpr const char* kOneTree =
    R"({"terrain": {"size": 32}, "horizon": {"trees": 0, "distance": 0}, "stands": [], "cover": [],
  "species": [{"name": "oak", "tree": "Bush 1"}], "trees": [{"species": "oak"}], "render": {"quality": "low"},
  "flight": {"keys": [{"time": 0}, {"time": 0.1, "position": [3, 2, 20]}]}})";

}  // namespace sylva::test
