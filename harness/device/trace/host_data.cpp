#include "trace/host_data.hpp"

#include <fmt/ranges.h>

#include <algorithm>

namespace clgl::trace {
namespace {

constexpr std::size_t longest_pattern = 128;
constexpr std::size_t longest_literal = 256;
// Fewer bytes could be part of other data by chance.
constexpr std::size_t shortest_slice = 17;

std::string literal_bytes(std::string_view bytes) {
  const std::vector<unsigned char> numbers(bytes.begin(), bytes.end());
  return fmt::format("copy_of((uint8_t[]){{{}}}, {})", fmt::join(numbers, ", "), bytes.size());
}

Expression slice_of(const Expression& whole, std::size_t offset, std::size_t size) {
  return "slice(" + whole + fmt::format(", {}, {})", offset, size);
}

}  // namespace

HostData::Content HostData::kept(std::string_view bytes) {
  const auto [content, is_new] = contents_.emplace(bytes);
  if (is_new) bytes_kept_ += bytes.size();
  return &*content;
}

HostData::Placed HostData::placed(notes::ByteView data) { return {data.data(), kept(as_text(data))}; }

void HostData::add_recipe(notes::ByteView result, notes::Inputs inputs, std::string_view code) {
  Recipe recipe{placed(result), {}, std::string(code)};
  for (const auto input : inputs) recipe.inputs.push_back(placed(input));
  recipes_.push_back(std::move(recipe));
}

void HostData::add_sighting(notes::ByteView place, Id variable, std::string_view before, bool is_pending) {
  sightings_.push_back({place, is_pending ? nullptr : kept(as_text(place)), kept(before), variable, is_pending});
}

// Only now is the memory sure to be there still. If the wait was for something else, the address must do.
void HostData::waited() {
  for (auto& sighting : sightings_) {
    if (sighting.content == nullptr) sighting.content = kept(as_text(sighting.place));
  }
}

std::optional<Expression> HostData::made(notes::ByteView data, const std::string& stem) {
  return made(placed(data), recipes_.size(), stem);
}

std::optional<Expression> HostData::seen(notes::ByteView data) {
  if (auto found = seen(placed(data), recipes_.size(), Among::unclaimed)) return found;
  return seen(placed(data), recipes_.size(), Among::all);
}

std::optional<Expression> HostData::cooked(std::size_t recipe, std::vector<Expression> first_inputs) {
  const auto& [result, inputs, code] = recipes_[recipe];
  for (std::size_t i = first_inputs.size(); i < inputs.size(); ++i) {
    auto input = made(inputs[i], recipe, "data");
    if (!input) return std::nullopt;
    first_inputs.push_back(std::move(*input));
  }
  return filled_in(code, first_inputs);
}

// For data that no note describes.
std::optional<Expression> HostData::guessed(const std::string& bytes, std::size_t recipes) {
  if (bytes.find_first_not_of('\0') == std::string::npos) return fmt::format("zeros({})", bytes.size());
  const std::string_view all = bytes;
  for (std::size_t period = 1; period <= std::min(longest_pattern, all.size() / 2); ++period) {
    if (!all.starts_with(all.substr(period))) continue;
    if (const auto pattern = made({nullptr, kept(all.substr(0, period))}, recipes, "pattern"))
      return "repeated(" + *pattern + fmt::format(", {})", all.size());
  }
  for (std::size_t i = recipes; all.size() >= shortest_slice && i-- > 0;) {
    const Placed whole = recipes_[i].result;
    const std::size_t offset = whole.content->size() > all.size() ? whole.content->find(all) : std::string::npos;
    if (offset == std::string::npos) continue;
    if (const auto source = made(whole, i + 1, "data")) return slice_of(*source, offset, all.size());
  }
  return std::nullopt;
}

std::optional<Expression> HostData::made(Placed data, std::size_t recipes, const std::string& stem) {
  if (variables_.contains(data.content)) return variables_.at(data.content);
  std::optional<Expression> code;
  for (std::size_t i = 0; i < recipes && !code; ++i) {
    if (recipes_[i].result.content == data.content) code = cooked(i);
  }
  if (!code) code = guessed(*data.content, recipes);
  if (!code) {
    // A test may pass on, or expect again, what it has read.
    if (auto read = seen(data, 0, Among::all)) return read;
    if (data.content->size() > longest_literal) return std::nullopt;
    code = literal_bytes(*data.content);
  }
  return variables_[data.content] = pen_.compute("Bytes", stem, *code);
}

// For memory of which calls have written only parts, such as one layer each.
std::optional<Expression> HostData::pieced_together(Placed data, std::size_t recipes) {
  const std::string& bytes = *data.content;
  for (std::size_t i = sightings_.size(); i-- > 0;) {
    Sighting& part = sightings_[i];
    const std::size_t size = part.place.size();
    const std::size_t offset =
        reinterpret_cast<std::uintptr_t>(part.place.data()) - reinterpret_cast<std::uintptr_t>(data.address);
    if (part.is_claimed || size >= bytes.size() || offset > bytes.size() - size || part.before->size() != size)
      continue;
    if (!part.was_pending && bytes.compare(offset, size, *part.content) != 0) continue;
    part.is_claimed = true;
    const Placed rest{data.address, kept(std::string(bytes).replace(offset, size, *part.before))};
    auto around = pieced_together(rest, recipes);
    if (!around) around = made(rest, recipes, "background");
    if (around) return "overwritten(" + *around + fmt::format(", {}, ", offset) + part.variable + ")";
  }
  return std::nullopt;
}

std::optional<Expression> HostData::seen(Placed data, std::size_t recipes, Among among) {
  const auto claim = [&](const auto& fits) -> Sighting* {
    const auto found = std::find_if(sightings_.rbegin(), sightings_.rend(), [&](const Sighting& sighting) {
      return (among == Among::all || !sighting.is_claimed) && fits(sighting);
    });
    if (found == sightings_.rend()) return nullptr;
    found->is_claimed = true;
    return &*found;
  };
  const std::string& bytes = *data.content;
  const auto is_in_place = [&](const Sighting& each) {
    return each.place.data() == data.address && each.place.size() == bytes.size() &&
           (each.was_pending || each.content == data.content);
  };
  if (const auto* same = claim(is_in_place)) return same->variable;
  if (const auto* copied = claim([&](const Sighting& each) { return each.content == data.content; }))
    return copied->variable;
  if (auto pieces = among == Among::unclaimed ? pieced_together(data, recipes) : std::nullopt) return pieces;

  for (std::size_t i = recipes; i-- > 0;) {
    if (recipes_[i].result.content != data.content || recipes_[i].inputs.empty()) continue;
    const auto source = seen(recipes_[i].inputs.front(), i, among);
    if (auto converted = source ? cooked(i, {*source}) : std::nullopt) return converted;
  }
  const auto holds_it = [&](const Sighting& each) {
    return each.content != nullptr && bytes.size() >= shortest_slice && each.content->find(bytes) != std::string::npos;
  };
  if (const auto* whole = claim(holds_it)) return slice_of(whole->variable, whole->content->find(bytes), bytes.size());
  return std::nullopt;
}

}  // namespace clgl::trace
