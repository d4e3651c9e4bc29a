#include <cstdio>
#include <new>

#include "cli/arguments.h"
#include "cli/bake_command.h"
#include "cli/bench_command.h"
#include "cli/export_command.h"
#include "cli/init_command.h"
#include "cli/list_command.h"
#include "cli/render_command.h"
#include "cli/tree_command.h"
#include "cli/view_command.h"
#include "core/overloaded.h"

int main(int argc, char** argv) {
  using namespace sylva;
  try {
    int exitCode = 0;
    std::visit(Overloaded{
                   [&](const Finished& finished) { exitCode = finished.exitCode; },
                   [](const ListArguments& arguments) { runList(arguments); },
                   [](const InitArguments& arguments) { runInit(arguments); },
                   [](const TreeArguments& arguments) { runTree(arguments); },
                   [](const ExportArguments& arguments) { runExport(arguments); },
                   [](const RenderArguments& arguments) { runRender(arguments); },
                   [](const ViewArguments& arguments) { runView(arguments); },
                   [](const BakeArguments& arguments) { runBake(arguments); },
                   [](const BenchArguments& arguments) { runBench(arguments); },
               },
               parseArguments(argc, argv));
    if (std::fflush(stdout) == 0) return exitCode;
    std::perror("sylva: cannot write to standard output");
  } catch (const std::bad_alloc&) {
    std::fputs("sylva: out of memory; ask for a smaller tree, scene or picture\n", stderr);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "sylva: %s\n", error.what());
  }
  return kExitFailure;
}
