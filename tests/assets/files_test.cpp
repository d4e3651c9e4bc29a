#include "assets/files.h"

#include <sys/resource.h>

#include <csignal>

#include "support/errors.h"
#include "support/scratch_folder.h"

namespace sylva {
namespace {

namespace fs = std::filesystem;
using test::failsWith;

TEST(Files, ReadsWhatWasWrittenUpToTheLimit) {
  const test::ScratchFolder folder;
  const std::string path = folder / "new/folder/a b.bin";
  const std::string bytes(100'000, '\0');
  writeFile(path, bytes);
  EXPECT_EQ(readFile(path, bytes.size()), bytes);
  EXPECT_TRUE(failsWith([&] { readFile(path, bytes.size() - 1); }, {path, "limit of 99999"}));
  EXPECT_TRUE(failsWith([] { readFile("/dev/zero", 1000); }, {"limit of 1000"}));
  EXPECT_TRUE(failsWith([&] { readFile(folder / "absent", 1); }, {"absent", "No such file"}));
  EXPECT_TRUE(failsWith([&] { readFile(folder.path(), 1); }, {"Is a directory"}));
}

TEST(Files, AWriteThatFailsHalfWayLeavesTheOldFileAndNothingElse) {
  const test::ScratchFolder folder;
  writeFile(folder / "a", "old");
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit small{1000, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &small);
  const auto failed = failsWith([&] { writeFile(folder / "a", std::string(2000, 'x')); }, {folder / "a", "too large"});
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);
  EXPECT_TRUE(failed);
  EXPECT_EQ(readFile(folder / "a", 10), "old");
  EXPECT_EQ(folder.entryCount(), 1);
}

TEST(Files, ReplacingKeepsALinkAndThePermissions) {
  const test::ScratchFolder folder;
  constexpr fs::perms kPrivate = fs::perms::owner_read | fs::perms::owner_write;
  writeFile(folder / "a", "old");
  fs::permissions(folder / "a", kPrivate);
  fs::create_symlink("a", folder / "link");
  writeFile(folder / "link", "new");
  EXPECT_TRUE(fs::is_symlink(folder / "link"));
  EXPECT_EQ(readFile(folder / "a", 10), "new");
  EXPECT_EQ(fs::status(folder / "a").permissions(), kPrivate);
}

TEST(Files, ANewFileNeverReplacesOne) {
  const test::ScratchFolder folder;
  writeNewFile(folder / "a", "old");
  EXPECT_TRUE(failsWith([&] { writeNewFile(folder / "a", "new"); }, {"exists already"}));
  EXPECT_EQ(readFile(folder / "a", 10), "old");
}

TEST(Files, TheEarlyCheckRefusesBadPathsAndMakesNothing) {
  const test::ScratchFolder folder;
  checkWritable(folder / "new/folder/a");
  EXPECT_EQ(folder.entryCount(), 0);
  writeFile(folder / "file", "");
  fs::create_symlink("loop", folder / "loop");
  EXPECT_TRUE(failsWith([&] { checkWritable(folder.path()); }, {"is a folder"}));
  EXPECT_TRUE(failsWith([&] { checkWritable(folder / "file/a"); }, {"file is not a folder"}));
  EXPECT_TRUE(failsWith([&] { checkWritable(folder / "loop"); }, {"symbolic links"}));
}

}  // namespace
}  // namespace sylva
