# Writes OUTPUT, a C++ source that holds INPUT's bytes as sylva::embedded::<SYMBOL>.
file(READ ${INPUT} hex HEX)
string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
file(WRITE ${OUTPUT} "#include <string_view>
namespace sylva::embedded {
alignas(16) static constexpr char bytes[] = \"${escaped}\";
extern const std::string_view ${SYMBOL};
constinit const std::string_view ${SYMBOL}{bytes, sizeof bytes - 1};
}
")
