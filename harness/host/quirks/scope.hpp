#pragma once

#include "quirks/table.hpp"

namespace clgl {

// The machines for which a new entry is written.
struct Scope {
  DriverPattern driver;
  VersionRange version;
  VersionRange gl_version;

  bool admits(const Setting& setting) const;
  bool operator==(const Scope& other) const;
};

// Scopes that admit the setting, the widest first. That one is the driver's table, or a new table for its platform,
// with this series of releases. The others add what may tell two machines apart: the exact version, the system, the
// device, and the GL driver.
std::vector<Scope> scopes_around(const Setting& setting, const QuirkTables& tables);

// A name for a new table, without ".toml".
std::string table_name_for(const DriverPattern& driver, const Device& device);

}  // namespace clgl
