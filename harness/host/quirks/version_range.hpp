#pragma once

#include "base/version.hpp"

namespace clgl {

// The driver versions that meet each of a list of conditions, such as ">=580, <581".
class VersionRange {
 public:
  // Any version, and a driver that states none.
  VersionRange() = default;

  // Throws std::invalid_argument for bad syntax, and for a range that holds no version.
  static VersionRange parse(std::string_view text);
  // The releases that a bug in this one is likely to be in too: NVIDIA's 580.x, Mesa's 22.3.x.
  static VersionRange series_of(const std::optional<DriverVersion>& version);
  static VersionRange exactly(const std::optional<DriverVersion>& version);

  bool contains(const std::optional<DriverVersion>& version) const;
  bool overlaps(const VersionRange& other) const;
  bool has_end() const { return upper_.has_value(); }
  bool ends_before(const DriverVersion& version) const;
  bool ends_later_than(const VersionRange& other) const;

  // Each gives nothing where no version is left.
  std::optional<VersionRange> before(const DriverVersion& version) const;
  std::optional<VersionRange> from(const DriverVersion& version) const;
  // The versions that lie between the two ranges.
  std::optional<VersionRange> gap_to(const VersionRange& other) const;
  // Both ranges, and the gap between them.
  VersionRange joined_with(const VersionRange& other) const;

  // As it was written. Empty for any version.
  const std::string& text() const { return text_; }

 private:
  struct Bound {
    DriverVersion version;
    bool inclusive;
  };

  void add_condition(std::string_view condition);
  void raise_lower(const Bound& bound);
  void reduce_upper(const Bound& bound);
  bool is_empty() const;
  std::optional<VersionRange> with_new_text() const;

  std::string text_;
  Bound lower_{{}, true};
  std::optional<Bound> upper_;
};

}  // namespace clgl
