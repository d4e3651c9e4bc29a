#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace sylva {

/// Returns the bytes that are filed under these inputs, or else what `bake` returns, which it may then file.
using ProbeStore =
    std::function<std::string(std::span<const std::string_view> inputs, const std::function<std::string()>& bake)>;

}  // namespace sylva
