#include "cli/help_pages.h"

#include <fmt/format.h>
#include <CLI/App.hpp>

#include <set>

#include "cli/arguments.h"
#include "core/version.h"
#include "render/options.h"

namespace sylva {
namespace {

std::string roff(std::string_view text) {
  std::string escaped = "\\&";
  for (const char letter : text)
    escaped += letter == '-' ? "\\-" : letter == '\\' ? "\\e" : letter == '`' ? "" : std::string(1, letter);
  return escaped;
}

std::vector<std::string> namesOf(const CLI::Option& option) {
  std::vector<std::string> names;
  for (const std::string& name : option.get_snames()) names.push_back("-" + name);
  for (const std::string& name : option.get_lnames()) names.push_back("--" + name);
  return names;
}

constexpr std::string_view kManEnd = R"(.SH ENVIRONMENT
.TP
.B SYLVA_CACHE_DIR
Where bakes are kept, in place of ~/.cache/sylva; off for nowhere.
.TP
.B SYLVA_VALIDATE
If set, Vulkan's validation layer runs, and a message from it is an error.
.SH EXIT STATUS
0 on success, 1 after a failure, and 2 for bad usage.
.SH EXAMPLES
.nf
sylva tree "Oak Medium" \-\-production \-o oak.glb
sylva render valley \-\-shot r1 \-o r1.png
sylva export valley \-o forest.glb
.fi
.SH SEE ALSO
The manual, in share/doc/sylva under the prefix that Sylva is installed in.
)";

constexpr std::string_view kCompletion = R"script(# Completion for sylva, in bash. In zsh, run bashcompinit first.
_sylva() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} command=${{COMP_WORDS[1]}} program=${{COMP_WORDS[0]}} words='' choice
  local -a choices=()
  COMPREPLY=()
  word=${{word#[\"\']}}
  word=${{word//\\/}}
  if ((COMP_CWORD == 1)); then
    words='{commands} --help --version'
  elif [[ $word == -* ]]; then
    case $command in
{options}    esac
  else
    case ${{COMP_WORDS[COMP_CWORD - 1]}} in
      --quality) words='{qualities}' ;;
      --season) words='{seasons}' ;;
      --view) words='{views}' ;;
      --style) words='realistic lowpoly' ;;
      --textures) words='embedded shared' ;;
      --shot) words=$("$program" list shots | cut -d ' ' -f 1) ;;
      {valued}) return ;;
      list) words='presets scenes shots gpus {pages}' ;;
      *)
        [[ $command == @(tree|view) ]] && mapfile -t choices < <("$program" list presets)
        [[ $command == @(view|render|export|bake|bench) ]] && words=$("$program" list scenes)
        compopt -o filenames 2>/dev/null
        mapfile -t COMPREPLY < <(compgen -f -- "$word")
        ;;
    esac
  fi
  for choice in $words "${{choices[@]}}"; do
    [[ $choice == "$word"* ]] && COMPREPLY+=("$choice")
  done
  return 0
}}
complete -o default -F _sylva sylva
)script";

}  // namespace

std::string manPage(const CLI::App& app) {
  std::string page = fmt::format(
      ".TH SYLVA 1 \"\" \"Sylva {}\"\n.SH NAME\nsylva \\- grow trees and draw forests\n.SH SYNOPSIS\n"
      ".B sylva\n.I COMMAND\n[\\fIOPTIONS\\fR]\n.SH COMMANDS\n",
      kVersion);
  for (const CLI::App* command : app.get_subcommands({})) {
    page += fmt::format(".SS sylva {}\n{}.\n", command->get_name(), roff(command->get_description()));
    for (const CLI::Option* option : command->get_options()) {
      if (option == command->get_help_ptr()) continue;
      const std::string value =
          option->get_type_size() == 0 || option->get_items_expected_max() == 0 ? "" : " " + option->get_type_name();
      const std::string name = option->get_positional() ? option->get_name(true)
                                                        : fmt::format("{}{}", fmt::join(namesOf(*option), ", "), value);
      page += fmt::format(".TP\n\\fB{}\\fR\n{}.\n", roff(name), roff(option->get_description()));
    }
  }
  return page.append(kManEnd);
}

std::string bashCompletion(const CLI::App& app) {
  std::vector<std::string> commands;
  std::set<std::string> valued;
  std::string options;
  for (const CLI::App* command : app.get_subcommands({})) {
    std::vector<std::string> all;
    for (const CLI::Option* option : command->get_options()) {
      const std::vector<std::string> names = namesOf(*option);
      all.insert(all.end(), names.begin(), names.end());
      if (option->get_items_expected_max() > 0) valued.insert(names.begin(), names.end());
    }
    commands.push_back(command->get_name());
    options += fmt::format("      {}) words='{}' ;;\n", command->get_name(), fmt::join(all, " "));
  }
  for (const char* offered : {"--quality", "--season", "--view", "--style", "--textures", "--shot"})
    valued.erase(offered);
  return fmt::format(kCompletion, fmt::arg("commands", fmt::join(commands, " ")), fmt::arg("options", options),
                     fmt::arg("qualities", fmt::join(kQualityNames, " ")),
                     fmt::arg("seasons", fmt::join(kSeasonNames, " ")),
                     fmt::arg("views", fmt::join(kDebugViewNames, " ")), fmt::arg("valued", fmt::join(valued, " | ")),
                     fmt::arg("pages", fmt::join(kPageTopics, " ")));
}

}  // namespace sylva
