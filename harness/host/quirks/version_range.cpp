#include "quirks/version_range.hpp"

#include <fmt/ranges.h>

#include <stdexcept>
#include <tuple>

#include "base/text.hpp"

namespace clgl {
namespace {

bool is_dotted_number(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789.") == std::string_view::npos && !text.starts_with('.') &&
         !text.ends_with('.') && text.find("..") == std::string_view::npos;
}

// The first version that does not begin with these parts.
DriverVersion successor(DriverVersion version) {
  ++version.parts.back();
  return version;
}

}  // namespace

VersionRange VersionRange::parse(std::string_view text) {
  VersionRange range;
  range.text_ = trimmed(text);
  const auto conditions = nonempty_parts(range.text_, ",");
  if (conditions.empty()) throw std::invalid_argument("it is empty; leave the key out to mean any version");
  for (const auto& condition : conditions) range.add_condition(trimmed(condition));
  if (range.is_empty()) throw std::invalid_argument("no version can meet all of it");
  return range;
}

VersionRange VersionRange::series_of(const std::optional<DriverVersion>& version) {
  if (!version) return {};
  // A vendor whose first number is this large raises it with each release.
  constexpr std::uint64_t build_number = 100;
  DriverVersion series = *version;
  series.parts.resize(series.parts[0] >= build_number ? 1 : 2);
  if (successor(series) < series) return exactly(version);  // the number overflowed
  return parse(fmt::format(">={}, <{}", to_string(series), to_string(successor(series))));
}

VersionRange VersionRange::exactly(const std::optional<DriverVersion>& version) {
  return version ? parse("==" + to_string(*version)) : VersionRange();
}

bool VersionRange::contains(const std::optional<DriverVersion>& version) const {
  if (!version) return text_.empty();
  return (lower_.inclusive ? *version >= lower_.version : *version > lower_.version) &&
         (!upper_ || (upper_->inclusive ? *version <= upper_->version : *version < upper_->version));
}

bool VersionRange::overlaps(const VersionRange& other) const {
  VersionRange both = *this;
  both.raise_lower(other.lower_);
  if (other.upper_) both.reduce_upper(*other.upper_);
  return !both.is_empty();
}

bool VersionRange::ends_before(const DriverVersion& version) const { return !from(version); }

bool VersionRange::ends_later_than(const VersionRange& other) const {
  if (!upper_ || !other.upper_) return other.has_end();
  return upper_->version != other.upper_->version ? upper_->version > other.upper_->version
                                                  : upper_->inclusive && !other.upper_->inclusive;
}

std::optional<VersionRange> VersionRange::before(const DriverVersion& version) const {
  VersionRange part = *this;
  part.reduce_upper({version, false});
  return part.with_new_text();
}

std::optional<VersionRange> VersionRange::from(const DriverVersion& version) const {
  VersionRange part = *this;
  part.raise_lower({version, true});
  return part.with_new_text();
}

std::optional<VersionRange> VersionRange::gap_to(const VersionRange& other) const {
  const auto& [first, last] = ends_later_than(other) ? std::tie(other, *this) : std::tie(*this, other);
  if (!first.upper_) return std::nullopt;
  VersionRange gap;
  gap.lower_ = {first.upper_->version, !first.upper_->inclusive};
  gap.upper_ = {last.lower_.version, !last.lower_.inclusive};
  return gap.with_new_text();
}

VersionRange VersionRange::joined_with(const VersionRange& other) const {
  VersionRange both = *this;
  if (other.ends_later_than(*this)) both.upper_ = other.upper_;
  if (other.lower_.version < lower_.version || (other.lower_.version == lower_.version && other.lower_.inclusive))
    both.lower_ = other.lower_;
  return both.with_new_text().value_or(*this);
}

std::optional<VersionRange> VersionRange::with_new_text() const {
  if (is_empty()) return std::nullopt;
  if (upper_ && upper_->version == lower_.version) return exactly(upper_->version);
  std::vector<std::string> conditions;
  if (!lower_.version.parts.empty()) conditions.push_back((lower_.inclusive ? ">=" : ">") + to_string(lower_.version));
  if (upper_) conditions.push_back((upper_->inclusive ? "<=" : "<") + to_string(upper_->version));
  VersionRange range = *this;
  range.text_ = fmt::to_string(fmt::join(conditions, ", "));
  return range;
}

void VersionRange::add_condition(std::string_view condition) {
  const auto sign = condition.substr(0, condition.find_first_not_of("<>="));
  auto number = trimmed(condition.substr(sign.size()));
  if (sign.empty() && number.ends_with(".*")) number.remove_suffix(2);
  const bool is_equality = sign == "==" || sign == "=";
  const bool is_lower = sign == ">=" || sign == ">";
  const bool is_upper = sign == "<=" || sign == "<";
  if (!is_dotted_number(number) || !(sign.empty() || is_equality || is_lower || is_upper)) {
    throw std::invalid_argument("write numbers after >=, >, <=, < or ==, with commas between, as in \">=580, <581\"");
  }
  const Bound bound{*parse_driver_version(number), sign != ">" && sign != "<"};
  if (!is_upper) raise_lower(bound);
  if (is_upper || is_equality) reduce_upper(bound);
  if (sign.empty()) reduce_upper({successor(bound.version), false});
}

void VersionRange::raise_lower(const Bound& bound) {
  if (bound.version > lower_.version || (bound.version == lower_.version && !bound.inclusive)) lower_ = bound;
}

void VersionRange::reduce_upper(const Bound& bound) {
  if (!upper_ || bound.version < upper_->version || (bound.version == upper_->version && !bound.inclusive)) {
    upper_ = bound;
  }
}

bool VersionRange::is_empty() const {
  if (!upper_) return false;
  return lower_.inclusive && upper_->inclusive ? lower_.version > upper_->version : lower_.version >= upper_->version;
}

}  // namespace clgl
